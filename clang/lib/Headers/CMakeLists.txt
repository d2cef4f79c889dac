# hlsl.h and its parts go to lib/strut/include, where clang looks for them.

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(include_dir ${PROJECT_BINARY_DIR}/lib/strut/include)

foreach(header hlsl.h hlsl/hlsl_atomics.h hlsl/hlsl_detail.h hlsl/hlsl_linear_algebra.h)
  configure_file(${header} ${include_dir}/${header} COPYONLY)
endforeach()

set(generated ${include_dir}/hlsl/hlsl_basic_types.h
  ${include_dir}/hlsl/hlsl_intrinsics.h)
add_custom_command(OUTPUT ${generated}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate_hlsl.py
    ${CMAKE_CURRENT_SOURCE_DIR}/hlsl_intrinsics.txt ${include_dir}/hlsl
  DEPENDS generate_hlsl.py hlsl_intrinsics.txt
  VERBATIM)
add_custom_target(hlsl-headers DEPENDS ${generated})
