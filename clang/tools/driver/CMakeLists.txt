strut_add_tool(clang
  CC1.cpp
  CIRFlags.cpp
  CIRInputs.cpp
  DXCArguments.cpp
  Driver.cpp
  Fallback.cpp
  LogicalPointerFlags.cpp
  NoSolver.cpp
  Shaders.cpp
  StockClang.cpp
  DEPENDS cir-step hlsl-headers
  LINK StrutCIRFrontend StrutCodeGen StrutStatic
  )

include(Tuning.cmake)
set_source_files_properties(StockClang.cpp PROPERTIES
  COMPILE_DEFINITIONS "STRUT_STOCK_CLANG=\"${LLVM_BIN_DIR}/clang\"")

foreach(name clang++ clang-dxc dxc)
  add_custom_command(TARGET clang POST_BUILD COMMAND ${CMAKE_COMMAND} -E
    create_symlink clang ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
endforeach()
