strut_add_library(StrutCIRCallConv
  BodyRewriter.cpp
  CallConvLowering.cpp
  Classifier.cpp
  Coercion.cpp
  Escapes.cpp
  MemoryBuilder.cpp
  Target.cpp
  VAArg/AArch64.cpp
  VAArg/ARM.cpp
  VAArg/I386.cpp
  VAArg/PPC64.cpp
  VAArg/RISCV64.cpp
  VAArg/SystemZ.cpp
  VAArg/Win64.cpp
  VAArg/X86_64.cpp
  VAArgBuilder.cpp
  WireAttributes.cpp
  WirePlan.cpp
  LINK StrutCIR
  PCH_FROM StrutCIR
  )
