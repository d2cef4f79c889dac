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
  VAArg/AppleARM64.cpp
  VAArg/I386.cpp
  VAArg/MIPS.cpp
  VAArg/PPC64.cpp
  VAArg/RISCV.cpp
  VAArg/SystemZ.cpp
  VAArg/WebAssembly.cpp
  VAArg/Win64.cpp
  VAArg/WinARM64.cpp
  VAArg/X86_64.cpp
  VAArgBuilder.cpp
  WireAttributes.cpp
  WirePlan.cpp
  X86_64Classifier.cpp
  LINK StrutCIR
  PCH_FROM StrutCIR
  )
