# Every pass library that opt and the plugin offer is linked here.
strut_add_library(StrutPassRegistry
  StrutPasses.cpp
  LINK StrutCalls StrutGenX StrutLogicalPointer
  )

strut_add_tool(opt
  GenXFlag.cpp
  opt.cpp
  StructuredFiles.cpp
  LINK StrutPassRegistry ${LLVM_LIB_DIR}/libLLVMOptDriver.a StrutShared
  )

# The plugin takes LLVM from the program that loads it.
add_library(StrutPasses MODULE Plugin.cpp)
target_link_libraries(StrutPasses PRIVATE StrutPassRegistry)
target_compile_definitions(StrutPasses PRIVATE STRUT_VERSION="${PROJECT_VERSION}")
set_target_properties(StrutPasses PROPERTIES PREFIX "")
