//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sorts each of DXC's options into one that Clang's driver has, one that goes
// to the shader's front end, one that changes nothing here, and one that is
// refused.
//
//===----------------------------------------------------------------------===//

#include "DXCArguments.h"
#include "clang/Basic/MakeSupport.h"
#include "clang/CodeGen/LogicalPointers.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

using namespace clang;
using namespace strut;
using llvm::Error;

namespace {
struct Rule {
  enum Treatment {
    /// It becomes `Becomes`, with the values after it, separated by commas.
    Renamed,
    /// The same for an option of `shader::Options`.
    ForShader,
    /// `takeOwn` acts on it.
    Own,
    Harmless,
    Refused,
  };

  /// Separated by spaces. One that ends with `=` has its value joined.
  llvm::StringLiteral Names;
  Treatment Kind;
  /// The values that follow. That of a name of one or two letters may be
  /// joined.
  unsigned Values = 0;
  /// Without it, the option keeps its name.
  llvm::StringLiteral Becomes = "";
};
} // namespace

// clang-format off
static constexpr Rule Rules[] = {
    {"spirv P M MD Zi Qstrip_debug Vd Gis fcgl", Rule::Own},
    {"T Fo Fc Fh Fi Fe MF HV", Rule::Own, 1},
    {"fspv-target-env= fspv-extension= fspv-debug=", Rule::Own},

    {"fspv-entrypoint-name= fspv-reflect fspv-flatten-resource-arrays "
     "fspv-use-legacy-buffer-matrix-order fvk-use-gl-layout fvk-use-scalar-layout "
     "fspv-preserve-bindings fspv-preserve-interface "
     "fvk-auto-shift-bindings fvk-stage-io-order= fvk-invert-y "
     "fvk-use-dx-position-w fvk-support-nonzero-base-instance "
     "fvk-support-nonzero-base-vertex", Rule::ForShader},
    {"auto-binding-space", Rule::ForShader, 1},
    {"fvk-b-shift fvk-s-shift fvk-t-shift fvk-u-shift fvk-bind-globals "
     "fvk-bind-resource-heap fvk-bind-sampler-heap fvk-bind-counter-heap",
     Rule::ForShader, 2},
    {"fvk-bind-register vkbr", Rule::ForShader, 4, "-fvk-bind-register="},
    {"Vn", Rule::ForShader, 1, "-fspv-header-variable="},

    {"fvk-use-dx-layout fspv-enable-maximal-reconvergence "
     "fspv-use-unknown-image-format", Rule::Renamed},
    {"WX", Rule::Renamed, 0, "-Werror"},
    {"no-warnings w", Rule::Renamed, 0, "-Wno-everything"},
    {"all-warnings", Rule::Renamed, 0, "-Wall"},
    {"H Vi", Rule::Renamed, 0, "-Xclang=-H"},
    {"include", Rule::Renamed, 1, "-Xclang=-include"},
    {"?", Rule::Renamed, 0, "-help"},
    {"version", Rule::Renamed, 0, "--version"},

    // These are about DXIL, DXC's own optimiser, or the look of its output.
    {"nologo Qstrip_reflect Qstrip_priv Qstrip_rootsignature Qembed_debug "
     "Qsource_in_debug_module Qkeep_reflect_in_dxil Qstrip_reflect_from_dxil "
     "Zss Zsb Zs Ges Gfa Gfp Cc Ni No Lx all_resources_bound res_may_alias "
     "enable_unbounded_descriptor_tables pack-prefix-stable pack_prefix_stable "
     "enable-lifetime-markers disable-lifetime-markers enable-payload-qualifiers "
     "disable-payload-qualifiers fspv-reduce-load-size fspv-fix-func-call-arguments "
     "Wno-vk-ignored-features Wno-vk-emulated-features Wno-effects-syntax "
     "Wno-payload-access-trace Wno-payload-access-shader Wno-payload-access-perf "
     "Wno-payload-access-call Wno-for-redefinition Wno-misplaced-attributes "
     "Wno-ambig-lit-shift Wno-parameter-usage ffinite-math-only "
     "fno-finite-math-only fdisable-loc-tracking fnew-inlining-behavior "
     "fdiagnostics-show-option fno-diagnostics-show-option "
     "flegacy-resource-reservation", Rule::Harmless},
    {"encoding fspv-max-id force_rootsig_ver opt-disable opt-enable "
     "memdep-block-scan-limit default-linkage", Rule::Harmless, 1},

    {"Gec pack-optimized pack_optimized no-legacy-cbuf-layout "
     "not_use_legacy_cbuf_load flegacy-macro-expansion ignore-line-directives "
     "fspv-use-vulkan-memory-model fspv-use-descriptor-heap "
     "fspv-print-all Oconfig= Odump denorm exports "
     "export-shaders-only precise-output Fd Fre Frs Fsh dumpbin link recompile "
     "ast-dump extractrootsignature setrootsignature verifyrootsignature "
     "setprivate getprivate import-binding-table binding-table-define",
     Rule::Refused},
};
// clang-format on

static Error fail(const Twine &Message) {
  return llvm::createStringError(Message);
}

/// Finds the rule of \p Arg, which has lost its dash, and the name in it.
static std::pair<const Rule *, StringRef> findRule(StringRef Arg) {
  for (const Rule &Row : Rules)
    for (StringRef Name : llvm::split(Row.Names, ' '))
      if (Name.ends_with("=") || (Row.Values == 1 && Name.size() <= 2)
              ? Arg.starts_with(Name)
              : Arg == Name)
        return {&Row, Name};
  return {};
}

void DXCArguments::takeOwn(StringRef Name, StringRef Value) {
  for (auto [Known, File] : {std::pair("Fo", &Object),
                             {"Fc", &Text},
                             {"Fh", &Header},
                             {"Fe", &Errors},
                             {"Fi", &Preprocessed},
                             {"MF", &Dependencies}})
    if (Name == Known)
      *File = Value;
  IsSPIRV |= Name == "spirv";
  Preprocesses |= Name == "P";
  ListsDependencies |= Name == "M";
  WritesDependencies |= Name == "MD" || Name == "MF";
  HasDebugInfo |= Name == "Zi" || Name == "fspv-debug=";
  StripsDebugInfo |= Name == "Qstrip_debug";
  if (Name == "Fh" && NeedsWriter.empty())
    NeedsWriter = "-Fh";

  IsStrict |= Name == "Gis";
  if (Name == "spirv")
    add("-spirv");
  if (Name == "Vd")
    add(IsDXC ? "-fspv-no-validation" : "-Vd");
  // DXC's gives a module that is not optimised. Clang's gives LLVM IR.
  if (Name == "fcgl")
    add(IsDXC ? "-Od" : "-fcgl");
  // DXC raises an older shader model to 6.0.
  if (Name == "T") {
    Model = Value.contains("_4_") || Value.contains("_5_")
                ? "6_0"
                : Value.split('_').second;
    add(Model.empty() ? "-T" + Value
                      : "-T" + Value.split('_').first + "_" + Model);
  }
  if (Name == "HV")
    add("-HV" + Value);
  if (Name == "fspv-target-env=" || Name == "fspv-extension=")
    add("-" + Name + Value);
}

/// To DXC, a file is HLSL whatever its suffix. To Clang, standard input is.
void DXCArguments::addInput(const char *Path) {
  driver::types::ID Language = driver::types::lookupTypeForExtension(
      llvm::sys::path::extension(Path).ltrim('.'));
  Inputs.push_back(Path);
  bool IsOther = Language != driver::types::TY_INVALID &&
                 Language != driver::types::TY_HLSL;
  if (IsOther)
    Disguised = Path;
  Result.push_back(IsOther ? "-" : Path);
}

Error DXCArguments::take(ArrayRef<const char *> &Rest) {
  StringRef Arg = Rest.front();
  bool IsOption = Arg.starts_with("-") ||
                  (Arg.starts_with("/") && !llvm::sys::fs::exists(Arg));
  auto [Row, Name] = findRule(IsOption ? Arg.drop_front() : "");
  if (!Row) {
    // Clang's table knows how many values the option has.
    llvm::opt::InputArgList List(Rest.begin(), Rest.end());
    unsigned Count = 0;
    if (IsOption)
      getDriverOptTable().ParseOneArg(
          List, Count, llvm::opt::Visibility(options::DXCOption));
    Count = std::clamp<size_t>(Count, 1, Rest.size());
    if (IsDXC && IsOption && Arg.drop_front() == "metal")
      return fail("DXC's option '-metal' is not supported");
    if (IsDXC && !IsOption && !Arg.empty())
      addInput(Arg.data());
    else if (!Arg.empty())
      llvm::append_range(Result, Rest.take_front(Count));
    Rest = Rest.drop_front(Count);
    return Error::success();
  }

  Rest = Rest.drop_front();
  SmallVector<StringRef, 4> Values;
  if (StringRef Joined = Arg.drop_front(1 + Name.size());
      !Joined.empty() || Name.ends_with("="))
    Values.push_back(Joined);
  while (Values.size() < Row->Values && !Rest.empty())
    Values.push_back(Rest.consume_front());
  if (Row->Kind == Rule::Refused)
    return fail("DXC's option '-" + Name.rtrim('=') + "' is not supported");
  if (Values.size() < Row->Values)
    return fail("'" + Arg + "' needs " + Twine(Row->Values) +
                (Row->Values == 1 ? " value" : " values"));
  if (Row->Kind == Rule::Own)
    takeOwn(Name, Values.empty() ? "" : Values[0]);
  if (Row->Kind == Rule::ForShader && NeedsWriter.empty())
    NeedsWriter = Arg;
  if (Row->Kind <= Rule::ForShader)
    add((Row->Becomes.empty() ? ("-" + Name + (Row->Values ? "=" : "")).str()
                              : Row->Becomes.str()) +
        llvm::join(Values, ","));
  return Error::success();
}

/// Clang's driver has one output, so the writer itself writes the others.
void DXCArguments::addOutputs() {
  bool HasSideOutputs =
      UsesLogicalPointers && IsSPIRV && (!Object.empty() || !Header.empty());
  if (Preprocesses || ListsDependencies)
    return add("-Fc" + (ListsDependencies       ? "/dev/null"
                        : !Preprocessed.empty() ? Preprocessed
                        : !Object.empty()       ? Object
                                                : "-"));
  if (!Object.empty() || HasSideOutputs)
    add("-Fo" + (Object.empty() ? "/dev/null" : Object));
  if (!Text.empty())
    add((HasSideOutputs ? "-fspv-text-file=" : "-Fc") + Text);
  if (!Header.empty())
    add("-fspv-header-file=" + Header);
}

Error DXCArguments::translate(SmallVectorImpl<const char *> &Args) {
  StringRef Program = llvm::sys::path::stem(Args[0]);
  IsDXC = Program == "dxc" || Program == "strut-dxc";
  if (!IsDXC &&
      driver::getDriverMode(Args[0], ArrayRef(Args).drop_front()) != "dxc")
    return Error::success();
  Result = {Args[0]};
  if (IsDXC)
    Result.append({"--driver-mode=dxc", "-fexperimental-logical-pointer",
                   "-fdxc-defaults", "-fspv-target-env=vulkan1.0", "-HV2021",
                   "-Wno-conversion"});
  if (IsDXC && !llvm::is_contained(Args, StringRef("-Wno-conversion")))
    Result.push_back("-Wvector-conversion");
  for (ArrayRef<const char *> Rest = ArrayRef(Args).drop_front();
       !Rest.empty();)
    if (Error Failure = take(Rest))
      return Failure;

  LogicalPointerOptions Given;
  for (StringRef Arg : Result)
    Given.parse(Arg);
  UsesLogicalPointers = Given.Enabled;
  auto Has = [&](std::initializer_list<StringRef> Wanted) {
    return llvm::any_of(
        Result, [&](StringRef Arg) { return llvm::is_contained(Wanted, Arg); });
  };
  bool Compiles = !Preprocesses && !ListsDependencies &&
                  !Has({"-help", "/help", "--help", "--version"});
  bool WritesIR = Has({"-fcgl", "-emit-llvm", "-emit-pristine-llvm"});
  if (Inputs.size() > 1)
    return fail("there can be only one input, and '" + Inputs[1] +
                "' is a second");
  if (IsDXC && Preprocesses && Model.empty())
    add("-Tlib_6_3");
  if (IsStrict)
    add(UsesLogicalPointers && IsSPIRV && !WritesIR ? "-fspv-ieee-strict"
                                                    : "-Gis");
  if (IsDXC && !IsSPIRV && Compiles)
    return fail(
        "cannot write DXIL: there is no DirectX back end; add -spirv to "
        "compile for Vulkan");
  if (!NeedsWriter.empty() && Compiles &&
      (!UsesLogicalPointers || !IsSPIRV || WritesIR))
    return fail("'" + NeedsWriter +
                "' applies only to SPIR-V that is made with "
                "-fexperimental-logical-pointer");
  if (!Given.Shader.Registers.empty() && !Given.Shader.Shifts.empty())
    return fail("'-fvk-bind-register' cannot be combined with a shift");
  if (IsSPIRV && !UsesLogicalPointers && Compiles && !WritesIR &&
      !Has({"-###", "-fsyntax-only"}))
    llvm::WithColor::note(llvm::errs(), Program)
        << "LLVM's SPIR-V back end often gives invalid modules; add "
           "-fexperimental-logical-pointer to use Strut's\n";
  if (HasDebugInfo && !StripsDebugInfo)
    add("-Zi");
  if (UsesLogicalPointers && IsSPIRV && !Model.empty())
    add("-fshader-model=" + Model);
  addOutputs();
  Args.assign(Result);

  int File;
  if (Errors.empty())
    return Error::success();
  if (std::error_code Code = llvm::sys::fs::openFileForWrite(Errors, File))
    return llvm::createFileError(Errors, Code);
  ::dup2(File, STDERR_FILENO);
  return Error::success();
}

void DXCArguments::adjustJobs(driver::Compilation &C) {
  for (driver::Command &Job : C.getJobs()) {
    llvm::opt::ArgStringList Args = Job.getArguments();
    if (Result.empty() || Args.empty() || StringRef(Args[0]) != "-cc1")
      continue;
    // With Microsoft's extensions, a backslash separates the parts of a path.
    if (Preprocesses || ListsDependencies) {
      llvm::erase(Args, StringRef("-finclude-default-header"));
      llvm::replace(Args, *llvm::find(Args, StringRef("-S")), +"-E");
      Args.push_back("-fms-extensions");
    }
    StringRef Input = Job.getInputInfos()[0].getFilename();
    if (!Disguised.empty())
      *llvm::find(llvm::reverse(Args), Input) = Disguised.data();
    Input = Disguised.empty() ? Input : Disguised;
    StringRef Product = !Object.empty()   ? Object
                        : !Header.empty() ? Header
                                          : Input;
    if (ListsDependencies || WritesDependencies) {
      SmallString<128> Target;
      quoteMakeTarget(Product, Target);
      SmallString<128> Default(Product);
      llvm::sys::path::replace_extension(Default, "d");
      Args.append({"-MT", Saver.save(Target.str()).data(), "-dependency-file",
                   Saver
                       .save(!Dependencies.empty() ? Dependencies
                             : WritesDependencies  ? Default.str()
                                                   : "-")
                       .data()});
    }
    Job.replaceArguments(std::move(Args));
  }
}
