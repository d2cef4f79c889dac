import lit_common

suffixes = [".c", ".cir", ".cpp", ".hlsl", ".ll", ".test"]
lit_common.configure(config, suffixes)  # noqa: F821
