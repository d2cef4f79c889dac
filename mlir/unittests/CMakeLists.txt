strut_add_unittest(MLIRLayoutTests
  Dialect/LLVMIR/TypeLayoutTest.cpp
  LINK StrutLLVMLayout
  )
