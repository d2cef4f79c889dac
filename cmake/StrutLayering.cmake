# Makes the build run CheckLayering.cmake whenever a source file changes.

file(GLOB_RECURSE layered_files
  llvm/*.h llvm/*.cpp mlir/*.h mlir/*.cpp clang/*.h clang/*.cpp clang/*.td)
set(layering_script ${CMAKE_CURRENT_LIST_DIR}/CheckLayering.cmake)
add_custom_command(OUTPUT layering.stamp
  COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -P ${layering_script}
  COMMAND ${CMAKE_COMMAND} -E touch layering.stamp
  DEPENDS ${layering_script} ${layered_files}
  COMMENT "Checking the layering"
  VERBATIM)
add_custom_target(check-layering ALL DEPENDS layering.stamp)
