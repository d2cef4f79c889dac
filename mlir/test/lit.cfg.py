import lit_common

lit_common.configure(config, [".mlir", ".test"])  # noqa: F821
