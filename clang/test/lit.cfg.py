import lit_common

lit_common.configure(config, [".c", ".cir", ".hlsl", ".ll", ".test"])  # noqa: F821
