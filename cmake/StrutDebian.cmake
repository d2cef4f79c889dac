# The Debian package that `cpack` builds. It holds the installation in a prefix
# of its own, and only the strut-* names go on the PATH.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME strut)
set(CPACK_PACKAGE_CONTACT "The Strut project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "C and HLSL compiler that keeps a program's structure")
set(CPACK_PACKAGE_DESCRIPTION
  "Strut is a Clang that compiles C through the CIR dialect of MLIR, and HLSL
through logical pointers. It is installed beside the system's Clang.")
set(CPACK_PACKAGING_INSTALL_PREFIX /usr/lib/strut)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLinks.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The builtin headers, the assembler and the C library come with stock Clang.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22 (>= 1:${LLVM_VERSION})")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libclang-rt-22-dev, lld-22, llvm-22, spirv-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "llvm-22-dev, libmlir-22-dev, mesa-vulkan-drivers")

include(CPack)
