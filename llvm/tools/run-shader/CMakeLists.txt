find_package(Vulkan REQUIRED)

# A Vulkan driver may load an LLVM of its own, so this one is linked statically.
strut_add_tool(run-shader
  Device.cpp
  Reflection.cpp
  run-shader.cpp
  LINK Vulkan::Vulkan ${STRUT_SPIRV_TOOLS} StrutStatic
  )
# Vulkan's structures are meant to be zero where they are not set.
target_compile_options(run-shader PRIVATE -Wno-missing-field-initializers)
