//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The SPIR-V variables of a shader. Each is a new global of exactly the
// variable's type, in the address space of its storage class. Resources and
// built-in inputs, which the IR reaches through calls, get one too.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_VARIABLES_H
#define STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_VARIABLES_H

#include "BufferLayout.h"
#include "ModuleBuilder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/Error.h"

namespace llvm {
class CallInst;

namespace spirv {

spv::StorageClass getStorageClass(unsigned AddressSpace);

/// What a variable has besides its type and storage class.
struct VariableInfo {
  std::string Name;
  SmallVector<Words, 2> Decorations;
  /// The block of a buffer, or of each buffer in an array.
  std::optional<Layout> Block;
  bool IsReadOnly = false;
};

/// The part of a variable that a pointer of the IR starts from.
struct Place {
  Value *Variable;
  Type *VariableType;
  /// The path from the variable, and the type that it leads to.
  SmallVector<Value *, 3> Path;
  Type *Shape;
  /// Set if the variable is a constant buffer that is declared as rows of
  /// words. It says where in those the place is, and the path is empty.
  const Layout *InRows = nullptr;
  /// Set if the path leads to an image, of which the place is this texel.
  Value *Texel = nullptr;
};

class Variables {
public:
  Variables(Module &M, Packing StoragePacking);

  /// Finds the place of a pointer that is not derived from another.
  Expected<Place> find(Value *Root);
  /// Finds the block or image of a handle. Its shape is that of one element.
  Expected<Place> findResource(Value *Handle);
  GlobalVariable *getBuiltIn(spv::BuiltIn Kind, Type *Ty);

  /// Returns null for a global that this class did not create.
  const VariableInfo *lookup(const GlobalVariable *Variable) const;

private:
  struct ConstantBuffer {
    GlobalVariable *Handle;
    SmallVector<GlobalVariable *> Members;
    GlobalVariable *Variable = nullptr;
    std::optional<Layout> Packed = {};
  };

  GlobalVariable *create(Type *Ty, spv::StorageClass Class, VariableInfo Info);
  Expected<Place> findGlobal(GlobalVariable &Declared);
  Expected<Place> findMember(ConstantBuffer &Buffer, GlobalVariable &Member);
  Error declare(ConstantBuffer &Buffer);
  GlobalVariable *declare(GlobalVariable &Declared, Type *Shape);

  Module &M;
  Packing StoragePacking;
  std::vector<ConstantBuffer> ConstantBuffers;
  std::map<const GlobalVariable *, VariableInfo> Infos;
  DenseMap<Value *, Value *> Replacements;
  DenseMap<unsigned, GlobalVariable *> BuiltIns;
  /// By set, binding, name and type.
  DenseMap<std::tuple<Word, Word, Value *, Type *>, GlobalVariable *> Resources;
};

/// Returns the type that a pointer parameter of an export addresses.
Type *getParameterShape(const Argument &Pointer);

} // namespace spirv
} // namespace llvm

#endif // STRUT_LLVM_LIB_TARGET_LOGICALSPIRV_VARIABLES_H
