strut_add_library(StrutEmitC
  FormExpressions.cpp
  MemberOp.cpp
  LINK StrutPassReplacement
  PCH_FROM StrutLLVMLayout
  )
