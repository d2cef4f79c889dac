//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The options that decide a shader's interface to Vulkan.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_BASIC_SHADEROPTIONS_H
#define STRUT_CLANG_BASIC_SHADEROPTIONS_H

#include "llvm/IR/ShaderInterface.h"
#include <map>

namespace clang::shader {

struct Options {
  enum Layout { Default, DirectX, OpenGL, Scalar };
  enum Heap { ResourceHeap, SamplerHeap, CounterHeap, NumHeaps };
  struct Slot {
    uint32_t Set, Binding;
  };
  struct Shift {
    char Letter;
    /// Without it, the shift is for all spaces.
    std::optional<uint32_t> Space;
    uint32_t Amount;
  };

  enum Parsed { Unknown, Valid, Invalid };
  /// Takes in an argument of -cc1, in which commas separate an option's values.
  Parsed parse(llvm::StringRef Arg);

  llvm::spirv::Packing getUniformPacking() const;
  llvm::spirv::Packing getStoragePacking() const;
  uint32_t getShift(char Letter, uint32_t Space) const;
  /// Returns false if `discard` ends the thread, as it does in Vulkan 1.0.
  bool discardsByDemoting() const;
  bool allowsExtension(llvm::StringRef Name) const;

  /// Take DXC's defaults and names where `clang-dxc` has others.
  bool IsDXC = false;
  /// All arithmetic is `precise`.
  bool IsStrict = false;
  /// Of SPIR-V. Unless an option has given it, the triple does.
  unsigned MinorVersion = 6;
  bool HasVersion = false, IsUniversal = false, SkipsValidation = false;
  /// The shader model, which a triple for Vulkan lacks.
  unsigned ModelMajor = 6, ModelMinor = 0;
  /// Without any, all are allowed.
  std::vector<std::string> Extensions;
  /// Where else the module goes: as assembly text, and as a C array.
  std::string TextFile, HeaderFile, HeaderVariable;

  Layout Buffers = Default;
  bool HasRowMajorRawBuffers = false;
  bool Reflects = false, KeepsBindings = false, KeepsInterface = false;
  /// What the module calls its entry point, if not what the source does.
  std::string EntryName;

  uint32_t DefaultSet = 0;
  std::vector<Shift> Shifts;
  bool ShiftsImplicitBindings = false;
  /// By the register's letter, number and space.
  std::map<std::tuple<char, uint32_t, uint32_t>, Slot> Registers;
  std::optional<Slot> Globals, Heaps[NumHeaps];
  bool FlattensArrays = false;

  bool SortsLocations = false;
  bool InvertsY = false, InvertsW = false;
  bool SubtractsBaseInstance = false, SubtractsBaseVertex = false;
};

} // namespace clang::shader

#endif // STRUT_CLANG_BASIC_SHADEROPTIONS_H
