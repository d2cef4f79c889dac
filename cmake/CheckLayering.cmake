# Fails if a file includes a header from a layer above its own.
# Usage: cmake -D ROOT=<source tree> -P CheckLayering.cmake
#
# Include paths cannot do this, because the packages keep the headers of LLVM,
# MLIR and Clang in one folder.

cmake_minimum_required(VERSION 3.25)

# layer(<why> FILES <folder>... [EXCEPT <regex>] DENY <regex> [ALLOW <regex>])
#
# The files in FILES, but for those whose path matches EXCEPT, may not include a
# header that matches DENY, unless it matches ALLOW too.
function(layer why)
  cmake_parse_arguments(ARG "" "EXCEPT;DENY;ALLOW" "FILES" ${ARGN})
  foreach(folder ${ARG_FILES})
    list(APPEND patterns ${ROOT}/${folder}/*.h ${ROOT}/${folder}/*.cpp
      ${ROOT}/${folder}/*.td)
  endforeach()
  file(GLOB_RECURSE files RELATIVE ${ROOT} ${patterns})
  if(ARG_EXCEPT)
    list(FILTER files EXCLUDE REGEX "${ARG_EXCEPT}")
  endif()

  set(directive "^ *#? *include *[\"<](\\.\\./)*")
  foreach(file ${files})
    file(STRINGS ${ROOT}/${file} headers REGEX "${directive}${ARG_DENY}")
    list(TRANSFORM headers REPLACE "${directive}([^\">]*).*" "\\2")
    if(ARG_ALLOW)
      list(FILTER headers EXCLUDE REGEX "^${ARG_ALLOW}")
    endif()
    foreach(header ${headers})
      message(SEND_ERROR " ${file} includes ${header}, but ${why}")
    endforeach()
  endforeach()
endfunction()

layer("llvm/ depends on neither MLIR nor Clang"
  FILES llvm/include llvm/lib llvm/tools llvm/unittests
  DENY "(mlir|clang)(-c)?/")

layer("mlir/ does not depend on Clang"
  FILES mlir/include mlir/lib mlir/tools mlir/unittests
  DENY "clang(-c)?/")

# A .cir file holds all that the steps after CIRGen need. Nearly every header of
# Clang leads to the AST, so those steps get none but their own.
layer("only the front end, CIRGen and the drivers see the AST"
  FILES clang/include clang/lib clang/tools
  EXCEPT "/(AST|Basic|Parse|Sema|CodeGen|FrontendAction|driver|cir-abi-diff)/"
  DENY "(clang|clang-c|CodeGen|FrontendAction)/"
  ALLOW "clang/CIR/(Dialect|Transforms|Lowering|Tools)/")
