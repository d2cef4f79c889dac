strut_add_library(StrutLogicalPointer
  AccessPath.cpp
  AssignBindings.cpp
  Canonicalize.cpp
  ExpandCopies.cpp
  InlineShader.cpp
  Lower.cpp
  Pipeline.cpp
  Promote.cpp
  Raise.cpp
  RemoveChoices.cpp
  SROA.cpp
  Utils.cpp
  LINK StrutIR
  PCH_FROM StrutIR
  )
