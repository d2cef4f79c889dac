//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `run-shader` program: dispatches, draws and traces rays with shaders on
// Vulkan, and prints what they write.
//
//===----------------------------------------------------------------------===//

#include "Device.h"
#include "Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace strut;

static cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                                   cl::desc("<shader.spv>..."),
                                   cl::cat(getCategory()));
static cl::opt<std::string>
    DeviceName("device", cl::desc("Use the first device with this in its name"),
               cl::cat(getCategory()));
static cl::opt<std::string> Validator(
    "validator", cl::value_desc("spirv-val"),
    cl::desc("Check modules with this program, and not the built-in validator"),
    cl::cat(getCategory()));

static Expected<std::vector<Shader>> load(StringRef File, const Device &D) {
  Expected<SPIRVModule> Read = SPIRVModule::read(File, Validator);
  if (!Read)
    return Read.takeError();
  Expected<SPIRVModule> M = specialize(std::move(*Read), Validator);
  if (!M)
    return M.takeError();
  Expected<std::vector<Shader>> Shaders = Shader::reflect(std::move(*M));
  if (Shaders)
    for (const Shader &S : *Shaders)
      if (Error Failure = D.getFeatures().check(S))
        return std::move(Failure);
  return Shaders;
}

static Error run(Job &J, const Device &D) {
  if (Error Failure = planStages(J))
    return Failure;
  if (Error Failure = checkConstants(J))
    return Failure;
  if (Error Failure = mergeBindings(J.Shaders).moveInto(J.Bindings))
    return Failure;
  if (Error Failure = planGeometry(J))
    return Failure;
  if (Error Failure = planResources(J))
    return Failure;
  if (Error Failure = checkOutputOptions(J))
    return Failure;
  if (Error Failure = checkLimits(J, D))
    return Failure;
  if (Error Failure = fillGeometry(J))
    return Failure;
  if (Error Failure = fillResources(J))
    return Failure;
  execute(J, D);
  return report(J);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(getCategory());
  cl::ParseCommandLineOptions(
      Argc, Argv,
      "Runs shaders and prints what they write.\n\n"
      "  A compute shader is dispatched. The shaders of a draw come in the\n"
      "  pipeline's order, up to a pixel shader. A ray generation shader "
      "traces\n"
      "  with the ray-tracing shaders in its module and in those that "
      "follow.\n\n"
      "  A buffer or a writable image at binding 0 of set 0 starts as zeros. "
      "In\n"
      "  the others and in the push constants number i holds i, plus 1000 for\n"
      "  each step into an array of them. A binding of another set than 0 is\n"
      "  written set:binding.\n");

  const ExitOnError ExitOnErr("run-shader: error: ");
  Device D(DeviceName);
  Job J;
  SmallVector<StringRef> Names;
  auto Finish = [&] {
    std::string Name = join(Names, " ");
    if (Files.size() > Names.size())
      outs() << Name << ":\n";
    if (Error Failure = run(J, D))
      ExitOnErr(createFileError(Name, std::move(Failure)));
    outs().flush();
    J = {};
    Names.clear();
  };
  for (StringRef File : Files) {
    // These need not wait for the next file, which may be at fault.
    if (J.isDraw() || J.find(VK_SHADER_STAGE_COMPUTE_BIT))
      Finish();
    Expected<std::vector<Shader>> Shaders = load(File, D);
    if (!Shaders)
      ExitOnErr(createFileError(File, Shaders.takeError()));
    if (!Names.empty() && !continues(J, *Shaders))
      Finish();
    append_range(J.Shaders, *Shaders);
    Names.push_back(File);
  }
  Finish();
  return 0;
}
