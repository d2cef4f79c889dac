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

#include "ModuleBuilder.h"
#include "Shapes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/Error.h"

namespace llvm {
class CallInst;

namespace spirv {

spv::StorageClass getStorageClass(unsigned AddressSpace);

/// A variable as it is declared, with its type laid out.
struct VariableInfo : ShaderVariable {
  bool IsStorageBuffer = false;
  /// What a constant buffer holds, if it is declared as rows of words.
  std::optional<DataType> InRows = {};
};

struct TargetOptions {
  unsigned MinorVersion;
  /// That of the storage buffers which have no description.
  Packing StoragePacking;
  bool AllowsScalarLayout;
};

/// The part of a variable that a pointer of the IR starts from.
struct Place {
  Value *Variable;
  Type *VariableType;
  /// The path from the variable, and the type that it leads to.
  SmallVector<Value *, 3> Path;
  Type *Shape;
  /// The source's type of the place, if that is known.
  const DataType *Data = nullptr;
  /// The variable is a constant buffer that is declared as rows of words. The
  /// path leads to that, and `Data` says where in it the place is.
  bool IsInRows = false;
  /// Set if the path leads to an image, of which the place is this texel.
  Value *Texel = nullptr;
};

class Variables {
public:
  Variables(Module &M, TargetOptions Options);
  LLVMContext &getContext() const { return M.getContext(); }

  /// Finds the place of a pointer that is not derived from another.
  Expected<Place> find(Value *Root);
  /// Finds the whole of a described variable, or one of its descriptors.
  Expected<Place> findDescriptor(Value *Root);
  /// Finds the block or image of a handle. Its shape is that of one element.
  Expected<Place> findResource(Value *Handle);
  /// Returns the same buffer of words as one of 64-bit integers.
  Place widen(const Place &Words);
  GlobalVariable *getBuiltIn(spv::BuiltIn Kind, Type *Ty);

  /// Returns null for a global that this class did not create.
  const VariableInfo *lookup(const GlobalVariable *Variable) const;
  /// Returns null for a call that names no instruction.
  const Operation *getOperation(const CallInst &Call);

private:
  struct ConstantBuffer {
    GlobalVariable *Handle;
    SmallVector<GlobalVariable *> Members;
    GlobalVariable *Variable = nullptr;
    SmallVector<Type *> Shapes = {};
  };

  /// \p Ty may give the stored type another spelling.
  GlobalVariable *create(VariableInfo Info, Type *Ty = nullptr);
  GlobalVariable *declarePrivate(GlobalVariable &Declared, Type *Shape);
  Expected<Place> findGlobal(GlobalVariable &Declared);
  Expected<Place> findMember(ConstantBuffer &Buffer, GlobalVariable &Member);
  Error declare(ConstantBuffer &Buffer);
  GlobalVariable *declare(GlobalVariable &Declared, Type *Shape);

  Module &M;
  TargetOptions Options;
  std::map<const Function *, std::optional<Operation>> Operations;
  DenseMap<const DataType *, Type *> LogicalTypes;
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
