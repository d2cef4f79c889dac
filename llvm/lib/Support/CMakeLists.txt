# Nothing refers to this object, so in an archive it would be left out.
add_library(StrutCrashMessage OBJECT CrashMessage.cpp)

# For a program that links StrutStatic. LLVM's shared library calls its own.
strut_add_library(StrutFoldingSet FoldingSetTable.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS FoldingSetTable.cpp)
file(READ FoldingSetTable.cpp source)
string(REGEX REPLACE "\"\n *\"" "" source "${source}")
string(REGEX MATCHALL "WRAPS\\([\n ]*\"[^\"]*" symbols "${source}")
list(TRANSFORM symbols REPLACE "^[^\"]*\"" "LINKER:--wrap=_ZN4llvm")
target_link_options(StrutFoldingSet INTERFACE ${symbols})
