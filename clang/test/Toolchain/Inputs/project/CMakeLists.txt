cmake_minimum_required(VERSION 3.25)
project(Pair LANGUAGES C)

include(CheckFunctionExists)
include(CheckTypeSize)
check_type_size(long LONG_SIZE)
check_function_exists(no_such_function HAVE_NO_SUCH_FUNCTION)

add_library(pair SHARED pair.c)
target_link_libraries(pair PRIVATE m)
target_precompile_headers(pair PRIVATE <math.h>)
add_executable(program main.c)
target_link_libraries(program PRIVATE pair)
target_compile_definitions(program PRIVATE LONG_SIZE=${LONG_SIZE}
  $<$<BOOL:${HAVE_NO_SUCH_FUNCTION}>:HAVE_NO_SUCH_FUNCTION>)
