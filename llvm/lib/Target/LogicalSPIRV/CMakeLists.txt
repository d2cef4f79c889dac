find_library(STRUT_SPIRV_TOOLS libSPIRV-Tools.a)
find_path(STRUT_SPIRV_HEADERS spirv/unified1/spirv.hpp)
strut_require(${STRUT_SPIRV_TOOLS} spirv-tools)
strut_require(${STRUT_SPIRV_HEADERS} spirv-headers)

strut_add_library(StrutLogicalSPIRV
  Capabilities.cpp
  Declarations.cpp
  EmitAccesses.cpp
  EmitCalls.cpp
  EmitFunction.cpp
  EmitInstruction.cpp
  EmitOperations.cpp
  ExpandOperations.cpp
  InferredVariables.cpp
  LowerAccesses.cpp
  ModuleBuilder.cpp
  Shapes.cpp
  Structurize.cpp
  ValueTable.cpp
  Variables.cpp
  Writer.cpp
  LINK StrutLogicalPointer ${STRUT_SPIRV_TOOLS}
  PCH_FROM StrutIR
  )
target_include_directories(StrutLogicalSPIRV SYSTEM PRIVATE ${STRUT_SPIRV_HEADERS})
