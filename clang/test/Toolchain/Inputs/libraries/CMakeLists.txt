cmake_minimum_required(VERSION 3.25)
project(Libraries LANGUAGES CXX)

find_package(Strut REQUIRED)

# Linking a library whole shows that the package has all that it depends on.
file(WRITE ${PROJECT_BINARY_DIR}/main.cpp "int main() {}\n")
foreach(name CIR CIRTransforms CIRLowering CIRTools ABI LLVMLayout IR LogicalPointer)
  add_executable(${name} ${PROJECT_BINARY_DIR}/main.cpp)
  target_link_libraries(${name} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,Strut::${name}>)
endforeach()
