# The stock mlir-opt has MLIR's test dialects and passes, which no header
# declares. Its main is installed in an archive, so the symbols that this main
# refers to tell which registration functions there are.
execute_process(COMMAND ${LLVM_BIN_DIR}/llvm-nm --undefined-only --demangle
  ${LLVM_LIB_DIR}/libMLIRMlirOptMain.a
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[a-z:]+::register[A-Za-z0-9]+\\([^\n]*" functions
  "${symbols}")
list(FILTER functions EXCLUDE REGEX "::registerAll|Translation")
foreach(function IN LISTS functions)
  string(REGEX MATCH "(.+)::(register[A-Za-z0-9]+)\\((.*)\\)" _ "${function}")
  set(argument "")
  if(CMAKE_MATCH_3)
    set(argument registry)
  endif()
  string(APPEND declarations
    "namespace ${CMAKE_MATCH_1} { void ${CMAKE_MATCH_2}(${CMAKE_MATCH_3}); }\n")
  string(APPEND calls "  ::${CMAKE_MATCH_1}::${CMAKE_MATCH_2}(${argument});\n")
endforeach()
file(CONFIGURE OUTPUT StockTests.inc CONTENT "${declarations}
static void registerStockTests(mlir::DialectRegistry &registry) {\n${calls}}\n")

strut_add_tool(mlir-opt
  mlir-opt.cpp
  LINK StrutFuncToEmitC StrutLLVMLayout ${MLIR_TEST_ARCHIVES} StrutShared
  )
target_include_directories(mlir-opt SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
