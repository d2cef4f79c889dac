strut_add_library(StrutTargetCpp
  MemberEmission.cpp
  LINK StrutEmitC
  PCH_FROM StrutLLVMLayout
  )
