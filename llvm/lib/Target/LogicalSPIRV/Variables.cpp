//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares a SPIR-V variable for each local, and each global that the front end
// has described or that is the shader's own.
//
//===----------------------------------------------------------------------===//

#include "Variables.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;
using namespace llvm::spirv;

/// A variable's address space is this plus its storage class.
static constexpr unsigned FirstSpace = 256;

/// The address spaces of LLVM's SPIR-V target.
static constexpr std::pair<unsigned, spv::StorageClass> AddressSpaces[] = {
    {2, spv::StorageClassUniformConstant}, {3, spv::StorageClassWorkgroup},
    {7, spv::StorageClassInput},           {8, spv::StorageClassOutput},
    {10, spv::StorageClassPrivate},        {11, spv::StorageClassStorageBuffer},
    {12, spv::StorageClassUniform},        {13, spv::StorageClassPushConstant}};

spv::StorageClass spirv::getStorageClass(unsigned AddressSpace) {
  if (AddressSpace >= FirstSpace)
    return spv::StorageClass(AddressSpace - FirstSpace);
  for (auto [Space, Class] : AddressSpaces)
    if (Space == AddressSpace)
      return Class;
  return spv::StorageClassFunction;
}

/// Returns the largest type but \p Except that \p Pointer is accessed as, or
/// null.
static Type *getLargestView(const Value &Pointer, Type *Except = nullptr) {
  Type *Largest = nullptr;
  for (const User *U : Pointer.users()) {
    Type *View = nullptr;
    if (const auto *GEP = dyn_cast<StructuredGEPInst>(U))
      View = GEP->getBaseType();
    else if (isa<LoadInst, StoreInst>(U))
      View = getLoadStoreType(U);
    if (View && View != Except &&
        (!Largest || countScalars(View) > countScalars(Largest)))
      Largest = View;
  }
  return Largest;
}

Type *spirv::getParameterShape(const Argument &Pointer) {
  Type *Ty = Pointer.getPointeeInMemoryValueType();
  if (!Ty)
    Ty = getLargestView(Pointer);
  Type *Shape = Ty ? getShape(Ty) : nullptr;
  return Shape ? Shape : Type::getInt32Ty(Pointer.getContext());
}

static void flatten(Constant *C, SmallVectorImpl<Constant *> &Scalars) {
  Type *Ty = C->getType();
  if (countScalars(Ty) == 0)
    return;
  if (getNumParts(Ty) == 0)
    return Scalars.push_back(C);
  for (unsigned Index : seq<unsigned>(getNumParts(Ty)))
    flatten(C->getAggregateElement(Index), Scalars);
}

static Constant *takeConstant(Type *Shape, ArrayRef<Constant *> &Scalars) {
  if (getNumParts(Shape) == 0) {
    // A variable has a word for a bool.
    Constant *Scalar = Scalars.consume_front();
    return Scalar->getType()->isIntegerTy(1)
               ? ConstantInt::get(Shape, Scalar->isOneValue())
               : Scalar;
  }
  SmallVector<Constant *> Parts;
  for (uint64_t Index : seq(getNumParts(Shape)))
    Parts.push_back(takeConstant(getPartType(Shape, Index), Scalars));
  if (auto *Struct = dyn_cast<StructType>(Shape))
    return ConstantStruct::get(Struct, Parts);
  if (auto *Array = dyn_cast<ArrayType>(Shape))
    return ConstantArray::get(Array, Parts);
  return ConstantVector::get(Parts);
}

/// Clang gives a global the type of its initializer, in which an array that
/// ends in zeros is a literal struct. Returns a type that can be indexed.
static Type *getInitializedShape(const GlobalVariable &Global,
                                 ArrayRef<Constant *> Scalars) {
  Type *Ty = Global.getValueType();
  Type *Element = Ty;
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  if (!Element->isStructTy() || !cast<StructType>(Element)->isLiteral())
    return getShape(Ty);
  if (Type *View = getLargestView(Global, Ty);
      View && countScalars(View) == Scalars.size())
    return getShape(View);
  if (all_equal(map_range(Scalars, [](Constant *C) { return C->getType(); })))
    return ArrayType::get(Scalars[0]->getType(), Scalars.size());
  return getShape(Ty);
}

const VariableInfo *Variables::lookup(const GlobalVariable *Variable) const {
  auto Found = Infos.find(Variable);
  return Found == Infos.end() ? nullptr : &Found->second;
}

const Operation *Variables::getOperation(const CallInst &Call) {
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (!Callee || !Callee->hasMetadata())
    return nullptr;
  auto [Entry, IsNew] = Operations.try_emplace(Callee);
  if (IsNew)
    Entry->second = decode<Operation>(*Callee);
  return Entry->second ? &*Entry->second : nullptr;
}

GlobalVariable *Variables::create(VariableInfo Info, Type *Ty) {
  Info.Type.layOut(Info.Rule);
  if (Info.Rule == Packing::ConstantBuffer && !Options.AllowsScalarLayout &&
      !Info.Type.isValidForUniformBuffer()) {
    DataType Row =
        DataType::get(DataType::Vector, 4, DataType::get(DataType::UInt, 32));
    DataType Rows =
        DataType::get(DataType::Array, divideCeil(Info.Type.Size, 16), Row);
    Info.InRows =
        std::exchange(Info.Type, DataType::get(DataType::Struct, 0, Rows));
    Info.Type.layOut(Info.Rule);
    Ty = nullptr;
  }
  // Before 1.3, a storage buffer is a uniform one with another decoration.
  Info.IsStorageBuffer = Info.Class == spv::StorageClassStorageBuffer;
  if (Info.IsStorageBuffer && Options.MinorVersion < 4)
    Info.Class = spv::StorageClassUniform;
  if (!Ty)
    Ty = getStoredType(Info.Type, M.getContext());
  if (Info.Descriptors)
    Ty = ArrayType::get(Ty, *Info.Descriptors);
  auto *Variable = new GlobalVariable(
      M, Ty, /*isConstant=*/false, GlobalValue::ExternalLinkage,
      /*Initializer=*/nullptr, "", /*InsertBefore=*/nullptr,
      GlobalValue::NotThreadLocal, FirstSpace + Info.Class);
  Infos[Variable] = std::move(Info);
  return Variable;
}

GlobalVariable *Variables::declarePrivate(GlobalVariable &Declared,
                                          Type *Shape) {
  Constant *Initializer = Constant::getNullValue(Shape);
  if (!Declared.getInitializer()->isNullValue()) {
    SmallVector<Constant *> Scalars;
    flatten(Declared.getInitializer(), Scalars);
    ArrayRef<Constant *> Rest = Scalars;
    Initializer = takeConstant(getInitializedShape(Declared, Scalars), Rest);
  }
  VariableInfo Info;
  Info.Name = demangle(Declared.getName());
  Info.Type = inferDataType(Initializer->getType());
  GlobalVariable *Variable = create(std::move(Info), Initializer->getType());
  Variable->setInitializer(Initializer);
  return Variable;
}

/// Returns the global that \p Root is, or that it is a descriptor of.
static GlobalVariable *getDescribed(Value *Root, Value *&Index) {
  Value *Array;
  if (match(Root, m_Intrinsic<Intrinsic::spv_resource_getpointer>(
                      m_Value(Array), m_Value(Index))))
    Root = Array;
  auto *Global = dyn_cast<GlobalVariable>(Root);
  return Global && Global->hasMetadata() &&
                 Global->getMetadata(ShaderVariable::Key)
             ? Global
             : nullptr;
}

static Error createTraceError(const Value *Root) {
  return createStringError(isa<UndefValue, ConstantPointerNull>(Root)
                               ? "a resource is used before it is assigned"
                               : "a pointer cannot be traced to its variable");
}

Expected<Place> Variables::findDescriptor(Value *Root) {
  Value *Index = nullptr;
  GlobalVariable *Declared = getDescribed(Root, Index);
  if (!Declared)
    return createTraceError(Root);
  Value *&Variable = Replacements[Declared];
  if (!Variable) {
    std::optional<ShaderVariable> Described = decode<ShaderVariable>(*Declared);
    if (!Described)
      return createStringError("'" + Declared->getName() +
                               "' has a malformed description");
    if (auto Bound = decode<DescriptorBinding>(*Declared))
      append_values(Described->Decorations,
                    Words{spv::DecorationDescriptorSet, Bound->Set},
                    Words{spv::DecorationBinding, Bound->Number.value_or(0)});
    Variable = create({std::move(*Described)});
  }
  auto *Global = cast<GlobalVariable>(Variable);
  const VariableInfo &Info = Infos[Global];
  if (Info.Descriptors.has_value() != (Index != nullptr))
    return createTraceError(Root);
  Place Found = {Global, Global->getValueType(), {}, nullptr};
  if (Index)
    Found.Path.push_back(Index);
  Found.IsInRows = Info.InRows.has_value();
  Found.Data = Info.InRows ? &*Info.InRows : &Info.Type;
  return Found;
}

Place Variables::widen(const Place &Words) {
  Value *&Variable = Replacements[Words.Variable];
  if (!Variable) {
    VariableInfo Info = Infos[cast<GlobalVariable>(Words.Variable)];
    Info.Class = spv::StorageClassStorageBuffer;
    Info.Type.Parts[0].Parts[0] = DataType::get(DataType::UInt, 64);
    Variable = create(std::move(Info));
  }
  return {Variable, cast<GlobalVariable>(Variable)->getValueType(), Words.Path,
          ArrayType::get(Type::getInt64Ty(M.getContext()), 0)};
}

Expected<Place> Variables::find(Value *Root) {
  if (Value *Index; getDescribed(Root, Index)) {
    Expected<Place> Found = findDescriptor(Root);
    if (!Found)
      return Found;
    // An array without a bound has no scalars to count, so it is the place.
    if (ArrayRef Members(Found->Data->Parts);
        Found->Data->Kind == DataType::Struct && Members.size() == 1 &&
        Members[0].Kind == DataType::Array && Members[0].Count == 0) {
      Found->Data = &Members[0];
      Found->Path.push_back(
          ConstantInt::get(Type::getInt32Ty(M.getContext()), 0));
    }
    Type *&Shape = LogicalTypes[Found->Data];
    if (!Shape)
      Shape = getLogicalType(*Found->Data, M.getContext());
    Found->Shape = Shape;
    return Found;
  }
  if (auto *Global = dyn_cast<GlobalVariable>(Root))
    return findGlobal(*Global);

  Value *Handle, *Index;
  if (match(Root, m_Intrinsic<Intrinsic::spv_resource_getpointer>(
                      m_Value(Handle), m_Value(Index))) &&
      Handle->getType()->isTargetExtTy()) {
    Expected<Place> Found = findResource(Handle);
    if (Found &&
        cast<TargetExtType>(Handle->getType())->getName().ends_with("Image"))
      Found->Texel = Index;
    else if (Found)
      Found->Path.append({ConstantInt::get(Index->getType(), 0), Index});
    return Found;
  }

  if (auto *Parameter = dyn_cast<Argument>(Root)) {
    Type *Shape = getParameterShape(*Parameter);
    return Place{Parameter, Shape, {}, Shape};
  }

  auto *Local = dyn_cast<StructuredAllocaInst>(Root);
  Type *Shape = Local ? getShape(Local->getAllocatedType()) : nullptr;
  if (!Shape)
    return createTraceError(Root);
  if (holdsReference(Shape))
    return createStringError("a variable that holds a resource or a pointer "
                             "cannot be kept out of memory");
  Value *&Variable = Replacements[Local];
  if (!Variable) {
    IRBuilder<> B(&Local->getFunction()->getEntryBlock().front());
    Variable = B.CreateAlloca(Shape);
    Variable->takeName(Local);
  }
  return Place{Variable, Shape, {}, Shape};
}
