# What `cmake --install` puts in a prefix; see docs/install.md. Nothing there
# names the prefix, so that it can be moved.

if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  # In /usr/local, Strut's clang would hide the system's.
  set_property(CACHE CMAKE_INSTALL_PREFIX PROPERTY VALUE /opt/strut)
endif()

#-------------------------------------------------------------------------------
# The toolchain
#-------------------------------------------------------------------------------

set(tools clang cir-abi-diff run-shader cir-opt cir-translate cir-lsp-server opt
  mlir-opt mlir-translate)
install(TARGETS ${tools} cir-step DESTINATION bin COMPONENT toolchain)
install(TARGETS StrutPasses DESTINATION lib COMPONENT toolchain)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/strut DESTINATION lib
  COMPONENT toolchain)
install(DIRECTORY docs examples DESTINATION share/strut COMPONENT toolchain)
install(FILES README.md CONTRIBUTING.md LICENSE.TXT DESTINATION share/strut
  COMPONENT toolchain)

# Installs bin/<name> as a link to bin/<target>.
function(strut_install_link name target)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
  file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION bin
    COMPONENT toolchain)
endfunction()

strut_install_link(clang++ clang)
strut_install_link(clang-dxc clang)
# Under its plain name, it would hide Microsoft's.
strut_install_link(strut-dxc clang)
foreach(name clang++ clang-dxc ${tools})
  strut_install_link(strut-${name} ${name})
endforeach()

#-------------------------------------------------------------------------------
# The CMake package
#-------------------------------------------------------------------------------

# The headers have a folder of their own, which no compiler searches by default.
# It must come before LLVM's, which has other headers named clang/CIR/*.
foreach(root ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  install(DIRECTORY ${root}/clang/include/clang/CIR
    DESTINATION include/strut/clang COMPONENT development
    FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td
    REGEX "/(CMakeFiles|CodeGen|FrontendAction)$" EXCLUDE)
endforeach()
install(DIRECTORY llvm/include/llvm mlir/include/mlir
  DESTINATION include/strut COMPONENT development
  REGEX "/(Calls|Conversion|EmitC|Object|Target)$" EXCLUDE)

add_library(StrutHeaders INTERFACE)
target_include_directories(StrutHeaders INTERFACE
  $<INSTALL_INTERFACE:include/strut> $<INSTALL_INTERFACE:${LLVM_INCLUDE_DIR}>)
target_compile_features(StrutHeaders INTERFACE cxx_std_17)
if(NOT LLVM_HAS_RTTI)
  target_compile_options(StrutHeaders INTERFACE -fno-rtti)
endif()

set(libraries CIR CIRTransforms CIRCallConv CIRLowering CIRTools ABI LLVMLayout
  LLVMToCore PassReplacement IR LogicalPointer)
foreach(name ${libraries})
  target_link_libraries(Strut${name} INTERFACE
    $<INSTALL_INTERFACE:Strut::Headers> $<INSTALL_INTERFACE:Strut::Shared>)
endforeach()
foreach(name ${libraries} Headers Shared Static)
  set_target_properties(Strut${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS Strut${name} EXPORT Strut DESTINATION lib
    COMPONENT development)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(StrutConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
configure_file(cmake/StrutConfig.cmake.in StrutConfig.cmake @ONLY)
install(EXPORT Strut NAMESPACE Strut:: FILE StrutTargets.cmake
  DESTINATION lib/cmake/Strut COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/StrutConfig.cmake
  ${PROJECT_BINARY_DIR}/StrutConfigVersion.cmake
  DESTINATION lib/cmake/Strut COMPONENT development)
