cmake_minimum_required(VERSION 3.25)
project(Libraries LANGUAGES CXX)

find_package(Strut REQUIRED)

# Linking a library whole shows that the package has all that it depends on.
file(WRITE ${PROJECT_BINARY_DIR}/main.cpp "int main() {}\n")
add_executable(whole ${PROJECT_BINARY_DIR}/main.cpp)
foreach(name CIR CIRTransforms CIRLowering CIRTools ABI LLVMLayout IR LogicalPointer)
  target_link_libraries(whole PRIVATE Strut::${name})
  set_property(TARGET whole PROPERTY LINK_LIBRARY_OVERRIDE_Strut::${name}
    WHOLE_ARCHIVE)
endforeach()
