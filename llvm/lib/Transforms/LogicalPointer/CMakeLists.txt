strut_add_library(StrutLogicalPointer
  AccessPath.cpp
  Arithmetic.cpp
  AssignBindings.cpp
  Canonicalize.cpp
  ExpandCopies.cpp
  InlineShader.cpp
  LocalizeGlobals.cpp
  Lower.cpp
  Pipeline.cpp
  Promote.cpp
  Raise.cpp
  RemoveChoices.cpp
  SROA.cpp
  Unroll.cpp
  Utils.cpp
  LINK StrutIR
  PCH_FROM StrutIR
  )
