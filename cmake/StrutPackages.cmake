# Finds the LLVM, Clang and MLIR 22 installation that Strut is built on, and
# names the cause when it is the wrong version or a part of it is missing.
#
# The installation is located with llvm-config. Its exported CMake targets are
# not used: they pull in the shared libLLVM, which the static clang must not
# link, and they fail to load unless every optional package is installed.

if(LLVM_DIR)
  set(llvm_hint ${LLVM_DIR}/../../../bin)
endif()
find_program(STRUT_LLVM_CONFIG NAMES llvm-config-22 llvm-config NAMES_PER_DIR
  HINTS ${llvm_hint} DOC "llvm-config of the LLVM 22 installation to build on")
if(NOT STRUT_LLVM_CONFIG)
  message(FATAL_ERROR "LLVM 22 was not found. Run utils/install-packages, or "
    "name an installation with -DCMAKE_PREFIX_PATH=<prefix>.")
endif()

function(strut_llvm_config variable)
  execute_process(COMMAND ${STRUT_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE value
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} ${value} PARENT_SCOPE)
endfunction()

strut_llvm_config(LLVM_VERSION --version)
if(NOT LLVM_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR "Strut needs LLVM 22, but ${STRUT_LLVM_CONFIG} is version "
    "${LLVM_VERSION}. Run utils/install-packages, or name another installation "
    "with -DCMAKE_PREFIX_PATH=<prefix> in a new build directory.")
endif()
strut_llvm_config(LLVM_PREFIX --prefix)
strut_llvm_config(LLVM_BIN_DIR --bindir)
strut_llvm_config(LLVM_LIB_DIR --libdir)
strut_llvm_config(LLVM_INCLUDE_DIR --includedir)
strut_llvm_config(LLVM_HAS_RTTI --has-rtti)
message(STATUS "Building on LLVM ${LLVM_VERSION} in ${LLVM_PREFIX}")

function(strut_require file package)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "${file} is missing. On Debian it is in the package "
      "${package}, which utils/install-packages installs.")
  endif()
endfunction()

strut_require(${LLVM_LIB_DIR}/libLLVMCore.a llvm-22-dev)
strut_require(${LLVM_LIB_DIR}/libclangAST.a libclang-22-dev)
strut_require(${LLVM_LIB_DIR}/libMLIRIR.a libmlir-22-dev)
strut_require(${LLVM_BIN_DIR}/clang clang-22)
strut_require(${LLVM_BIN_DIR}/ld.lld lld-22)
strut_require(${LLVM_BIN_DIR}/mlir-tblgen mlir-22-tools)
file(STRINGS ${LLVM_INCLUDE_DIR}/llvm/Support/Extension.def links_polly
  REGEX "Polly")
if(links_polly)
  strut_require(${LLVM_LIB_DIR}/libPolly.a libpolly-22-dev)
endif()

# Every archive of the installation. lld takes only the members that a program
# refers to, in any order, so listing them all costs nothing.
file(GLOB archives ${LLVM_LIB_DIR}/libclang[A-Z]*.a ${LLVM_LIB_DIR}/libMLIR*.a
  ${LLVM_LIB_DIR}/libLLVM*.a ${LLVM_LIB_DIR}/libPolly*.a)
list(FILTER archives EXCLUDE REGEX
  "/lib(clang(Tidy|Daemon|Doc)|MLIR(CAPI|Test|Mlir)|LLVM(Exegesis|TableGen))")
strut_llvm_config(system_libs --link-static --system-libs)
separate_arguments(system_libs UNIX_COMMAND "${system_libs}")

# What a program links to get LLVM, MLIR and Clang.
add_library(StrutStatic INTERFACE)
target_link_libraries(StrutStatic INTERFACE ${archives} ${system_libs})
add_library(StrutShared INTERFACE)
if(EXISTS ${LLVM_LIB_DIR}/libLLVM.so AND EXISTS ${LLVM_LIB_DIR}/libMLIR.so)
  target_link_libraries(StrutShared INTERFACE
    ${LLVM_LIB_DIR}/libMLIR.so ${LLVM_LIB_DIR}/libLLVM.so)
  # CMake gives no run-time path for a folder that the compiler searches, and
  # Clang searches this one once libc++ is installed. The loader does not.
  target_link_options(StrutShared INTERFACE LINKER:-rpath,${LLVM_LIB_DIR})
else()
  target_link_libraries(StrutShared INTERFACE StrutStatic)
endif()
