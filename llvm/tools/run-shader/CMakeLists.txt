find_package(Vulkan REQUIRED)
find_library(STRUT_PNG png)
strut_require(${STRUT_PNG} libpng-dev)

# A Vulkan driver may load an LLVM of its own, so this one is linked statically.
strut_add_tool(run-shader
  Constants.cpp
  Device.cpp
  Draw.cpp
  Execute.cpp
  Features.cpp
  Format.cpp
  Geometry.cpp
  Image.cpp
  Limits.cpp
  Module.cpp
  Options.cpp
  Picture.cpp
  Reflection.cpp
  Report.cpp
  Resources.cpp
  Sampling.cpp
  Scene.cpp
  Stages.cpp
  Submission.cpp
  Trace.cpp
  run-shader.cpp
  LINK Vulkan::Vulkan ${STRUT_PNG} ${STRUT_SPIRV_TOOLS} StrutStatic
  )
# For spv::HasResultAndType.
target_compile_definitions(run-shader PRIVATE SPV_ENABLE_UTILITY_CODE)
# Vulkan's structures are meant to be zero where they are not set.
target_compile_options(run-shader PRIVATE -Wno-missing-field-initializers)
