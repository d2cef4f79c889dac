import lit_common

lit_common.configure(config, [".ll", ".test"])  # noqa: F821
