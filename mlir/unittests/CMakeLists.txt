strut_add_unittest(MLIRLayoutTests
  Dialect/LLVMIR/TypeLayoutTest.cpp
  LINK StrutLLVMLayout
  )

strut_add_unittest(StorageUniquerTests
  Support/StorageUniquerTest.cpp
  LINK StrutStorageUniquer
  )
