//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A valid SPIR-V module, indexed by its ids.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_MODULE_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_MODULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>
#include <spirv/unified1/spirv.hpp>
#include <vector>

namespace strut {

struct Instruction {
  spv::Op Op = spv::OpNop;
  uint32_t Type = 0, Result = 0;
  /// The words after the type and the result.
  llvm::ArrayRef<uint32_t> Operands;

  llvm::StringRef getString(size_t Index) const {
    return reinterpret_cast<const char *>(&Operands[Index]);
  }
};

class SPIRVModule {
public:
  /// Reads a file that passes \p Validator, a program like `spirv-val`. If that
  /// is empty, the file has to pass the library that is linked in.
  static llvm::Expected<SPIRVModule> read(llvm::StringRef File,
                                          llvm::StringRef Validator);
  /// The same for a module in memory.
  static llvm::Expected<SPIRVModule> create(std::vector<uint32_t> Code,
                                            llvm::StringRef Validator);

  SPIRVModule(SPIRVModule &&) = default;

  llvm::ArrayRef<uint32_t> getCode() const { return Code; }
  llvm::ArrayRef<Instruction> getInstructions() const { return Instructions; }
  Instruction get(uint32_t Id) const { return Definitions.lookup(Id); }
  Instruction getPointee(Instruction Variable) const {
    return get(get(Variable.Type).Operands[1]);
  }

  static constexpr uint32_t NoMember = ~0u;
  /// Returns the last word of a decoration, if \p Id or its member has it.
  std::optional<uint32_t> getDecoration(uint32_t Id, spv::Decoration Kind,
                                        uint32_t Member = NoMember) const;

  /// Returns an integer constant, or a specialization constant's default.
  std::optional<uint32_t> evaluate(uint32_t Id) const;

  /// Returns the bytes up to the end of \p Type's last scalar. It is packed
  /// where no layout is declared, and an array of unknown length is empty.
  uint64_t getSize(Instruction Type) const { return Sizes.lookup(Type.Result); }

private:
  explicit SPIRVModule(std::vector<uint32_t> Words);
  uint64_t measure(Instruction Type) const;
  uint64_t measureMember(Instruction Struct, uint32_t Member) const;

  std::vector<uint32_t> Code;
  std::vector<Instruction> Instructions;
  llvm::DenseMap<uint32_t, Instruction> Definitions;
  llvm::DenseMap<uint32_t, uint64_t> Sizes;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> Decorations;
};

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_MODULE_H
