//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What follows from a shader's options.
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/ShaderOptions.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang::shader;
using namespace llvm;
using llvm::spirv::Packing;

Packing Options::getUniformPacking() const {
  // In the order of Layout.
  const Packing Rules[] = {IsDXC ? Packing::Std140 : Packing::ConstantBuffer,
                           Packing::ConstantBuffer, Packing::StrictStd140,
                           Packing::Tight};
  return Rules[Buffers];
}

Packing Options::getStoragePacking() const {
  constexpr Packing Rules[] = {Packing::Std430, Packing::Tight,
                               Packing::StrictStd430, Packing::Tight};
  return Rules[Buffers];
}

uint32_t Options::getShift(char Letter, uint32_t Space) const {
  for (const Shift &Given : llvm::reverse(Shifts))
    if (Given.Letter == Letter && Given.Space.value_or(Space) == Space)
      return Given.Amount;
  return 0;
}

bool Options::allowsExtension(StringRef Name) const {
  return Extensions.empty() || any_of(Extensions, [&](StringRef Given) {
           return Given == Name || Given.equals_insensitive("DXC") ||
                  (Given.equals_insensitive("KHR") &&
                   Name.starts_with("SPV_KHR_"));
         });
}

bool Options::discardsByDemoting() const {
  return !IsDXC || MinorVersion >= 6 ||
         is_contained(Extensions, "SPV_EXT_demote_to_helper_invocation");
}

//===----------------------------------------------------------------------===//
// Parsing
//===----------------------------------------------------------------------===//

namespace {

struct Flag {
  /// It ends with `=` if it has values.
  StringLiteral Name;
  /// Returns false if they are wrong. Commas separate them.
  bool (*Apply)(Options &, StringRef Name, StringRef Values);
};

} // namespace

template <bool Options::*Field>
static bool turnOn(Options &Opts, StringRef, StringRef) {
  return Opts.*Field = true;
}

template <std::string Options::*Field>
static bool setText(Options &Opts, StringRef, StringRef Text) {
  return !(Opts.*Field = Text).empty();
}

template <Options::Layout Kind>
static bool setLayout(Options &Opts, StringRef, StringRef) {
  return is_contained({Options::Default, Kind},
                      std::exchange(Opts.Buffers, Kind));
}

static bool parseSlot(StringRef Values, Options::Slot &Result) {
  auto [Binding, Set] = Values.split(',');
  return to_integer(Binding, Result.Binding, 10) &&
         to_integer(Set, Result.Set, 10);
}

template <Options::Heap Which>
static bool bindHeap(Options &Opts, StringRef, StringRef Values) {
  return parseSlot(Values, Opts.Heaps[Which].emplace());
}

static bool addShift(Options &Opts, StringRef Name, StringRef Values) {
  auto [Amount, Space] = Values.split(',');
  Options::Shift &Shift = Opts.Shifts.emplace_back();
  Shift.Letter = Name[strlen("-fvk-")];
  return to_integer(Amount, Shift.Amount, 10) &&
         (Space == "all" || to_integer(Space, Shift.Space.emplace(), 10));
}

static bool bindRegister(Options &Opts, StringRef, StringRef Values) {
  auto [Register, Rest] = Values.split(',');
  auto [SpaceText, Slot] = Rest.split(',');
  uint32_t Number, Space;
  return !Register.empty() &&
         StringRef("bstu").contains(toLower(Register[0])) &&
         to_integer(Register.drop_front(), Number, 10) &&
         to_integer(SpaceText, Space, 10) &&
         parseSlot(Slot, Opts.Registers[{toLower(Register[0]), Number, Space}]);
}

static bool setEnvironment(Options &Opts, StringRef, StringRef Name) {
  Opts.IsUniversal = Name == "universal1.5";
  Opts.MinorVersion = StringSwitch<unsigned>(Name)
                          .Case("vulkan1.0", 0)
                          .Case("vulkan1.1", 3)
                          .Case("vulkan1.1spirv1.4", 4)
                          .Cases({"vulkan1.2", "universal1.5"}, 5)
                          .Cases({"vulkan1.3", "vulkan1.4"}, 6)
                          .Default(-1);
  return Opts.HasVersion = Opts.MinorVersion <= 6;
}

using O = Options;
static constexpr Flag Flags[] = {
    {"-fdxc-defaults", turnOn<&O::IsDXC>},
    {"-fshader-model=",
     [](O &Opts, StringRef, StringRef Model) {
       auto [Major, Minor] = Model.split('_');
       return to_integer(Major, Opts.ModelMajor, 10) && Opts.ModelMajor == 6 &&
              (Minor == "x" || to_integer(Minor, Opts.ModelMinor, 10));
     }},
    {"-fspv-target-env=", setEnvironment},
    {"-fspv-extension=",
     [](O &Opts, StringRef, StringRef Name) {
       Opts.Extensions.emplace_back(Name);
       return Name.starts_with("SPV_") || Name.equals_insensitive("KHR") ||
              Name.equals_insensitive("DXC");
     }},
    {"-fspv-entrypoint-name=", setText<&O::EntryName>},
    {"-fspv-ieee-strict", turnOn<&O::IsStrict>},
    {"-fspv-reflect", turnOn<&O::Reflects>},
    {"-fspv-preserve-bindings", turnOn<&O::KeepsBindings>},
    {"-fspv-preserve-interface", turnOn<&O::KeepsInterface>},
    {"-fspv-flatten-resource-arrays", turnOn<&O::FlattensArrays>},
    {"-fspv-use-legacy-buffer-matrix-order", turnOn<&O::HasRowMajorRawBuffers>},
    {"-fspv-text-file=", setText<&O::TextFile>},
    {"-fspv-header-file=", setText<&O::HeaderFile>},
    {"-fspv-header-variable=",
     [](O &Opts, StringRef, StringRef Name) {
       return clang::isValidAsciiIdentifier(Opts.HeaderVariable = Name);
     }},
    {"-fspv-no-validation", turnOn<&O::SkipsValidation>},
    {"-fvk-use-dx-layout", setLayout<O::DirectX>},
    {"-fvk-use-gl-layout", setLayout<O::OpenGL>},
    {"-fvk-use-scalar-layout", setLayout<O::Scalar>},
    {"-fvk-b-shift=", addShift},
    {"-fvk-s-shift=", addShift},
    {"-fvk-t-shift=", addShift},
    {"-fvk-u-shift=", addShift},
    {"-fvk-auto-shift-bindings", turnOn<&O::ShiftsImplicitBindings>},
    {"-fvk-bind-register=", bindRegister},
    {"-fvk-bind-globals=",
     [](O &Opts, StringRef, StringRef Values) {
       return parseSlot(Values, Opts.Globals.emplace());
     }},
    {"-fvk-bind-resource-heap=", bindHeap<O::ResourceHeap>},
    {"-fvk-bind-sampler-heap=", bindHeap<O::SamplerHeap>},
    {"-fvk-bind-counter-heap=", bindHeap<O::CounterHeap>},
    {"-auto-binding-space=",
     [](O &Opts, StringRef, StringRef Set) {
       return to_integer(Set, Opts.DefaultSet, 10);
     }},
    {"-fvk-stage-io-order=",
     [](O &Opts, StringRef, StringRef Order) {
       return (Opts.SortsLocations = Order == "alpha") || Order == "decl";
     }},
    {"-fvk-invert-y", turnOn<&O::InvertsY>},
    {"-fvk-use-dx-position-w", turnOn<&O::InvertsW>},
    {"-fvk-support-nonzero-base-instance", turnOn<&O::SubtractsBaseInstance>},
    {"-fvk-support-nonzero-base-vertex", turnOn<&O::SubtractsBaseVertex>},
};

Options::Parsed Options::parse(StringRef Arg) {
  for (const Flag &Row : Flags)
    if (Row.Name.ends_with("=") ? Arg.starts_with(Row.Name) : Arg == Row.Name)
      return Row.Apply(*this, Row.Name, Arg.drop_front(Row.Name.size()))
                 ? Valid
                 : Invalid;
  return Unknown;
}
