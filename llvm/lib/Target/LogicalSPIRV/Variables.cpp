//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares a SPIR-V variable for each global, resource and built-in input.
//
//===----------------------------------------------------------------------===//

#include "Variables.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;
using namespace llvm::spirv;

/// The address spaces of LLVM's SPIR-V target.
static constexpr std::pair<unsigned, spv::StorageClass> AddressSpaces[] = {
    {2, spv::StorageClassUniformConstant}, {3, spv::StorageClassWorkgroup},
    {7, spv::StorageClassInput},           {8, spv::StorageClassOutput},
    {10, spv::StorageClassPrivate},        {11, spv::StorageClassStorageBuffer},
    {12, spv::StorageClassUniform},        {13, spv::StorageClassPushConstant}};

spv::StorageClass spirv::getStorageClass(unsigned AddressSpace) {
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

static Type *getDeclaredShape(const GlobalVariable &Global) {
  MDNode *Given = Global.getMetadata(ShapeMetadata);
  return getShape(
      Given ? mdconst::extract<Constant>(Given->getOperand(0))->getType()
            : Global.getValueType());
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
  if (getNumParts(Shape) == 0)
    return Scalars.consume_front();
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

static uint64_t getExplicitOffset(const GlobalVariable *Member) {
  MDNode *Given = Member ? Member->getMetadata(OffsetMetadata) : nullptr;
  return Given ? mdconst::extract<ConstantInt>(Given->getOperand(0))
                     ->getZExtValue()
               : 0;
}

namespace {

/// The operands of the call that binds a resource.
struct Binding {
  uint64_t Set, Number, Count;
  Value *Index, *Name;
  Type *Element;

  static Expected<Binding> of(Value *Handle);
  VariableInfo describe() const;
};

} // namespace

Expected<Binding> Binding::of(Value *Handle) {
  Binding B;
  Value *Buffer;
  uint64_t Set, Number;
  if (match(Handle,
            m_Intrinsic<Intrinsic::spv_resource_handlefrombinding>(
                m_ConstantInt(B.Set), m_ConstantInt(B.Number),
                m_ConstantInt(B.Count), m_Value(B.Index), m_Value(B.Name)))) {
    B.Element = cast<CallInst>(Handle)->getParamElementType(4);
    return B;
  }
  if (!match(Handle,
             m_Intrinsic<Intrinsic::spv_resource_counterhandlefrombinding>(
                 m_Value(Buffer), m_ConstantInt(Set), m_ConstantInt(Number))))
    return createStringError(
        isa<UndefValue>(Handle) ? "a resource is used before it is assigned"
                                : "a resource cannot be traced to its binding");
  Expected<Binding> Counted = of(Buffer);
  if (!Counted)
    return Counted;
  return Binding{Set,           Number, Counted->Count, Counted->Index,
                 Counted->Name, nullptr};
}

VariableInfo Binding::describe() const {
  VariableInfo Info;
  StringRef Text;
  if (getConstantStringInfo(Name, Text))
    Info.Name = Text;
  Info.Decorations = {{spv::DecorationDescriptorSet, Word(Set)},
                      {spv::DecorationBinding, Word(Number)}};
  return Info;
}

Variables::Variables(Module &M, Packing StoragePacking)
    : M(M), StoragePacking(StoragePacking) {
  NamedMDNode *List = M.getNamedMetadata("hlsl.cbs");
  if (!List)
    return;
  for (MDNode *Entry : List->operands()) {
    SmallVector<GlobalVariable *> Globals;
    for (Metadata *Operand : Entry->operands())
      Globals.push_back(mdconst::dyn_extract_or_null<GlobalVariable>(Operand));
    if (!Globals.empty() && Globals[0])
      ConstantBuffers.push_back({Globals[0], to_vector(drop_begin(Globals))});
  }
}

const VariableInfo *Variables::lookup(const GlobalVariable *Variable) const {
  auto Found = Infos.find(Variable);
  return Found == Infos.end() ? nullptr : &Found->second;
}

GlobalVariable *Variables::create(Type *Ty, spv::StorageClass Class,
                                  VariableInfo Info) {
  unsigned Space = find_if(AddressSpaces, [&](auto Entry) {
                     return Entry.second == Class;
                   })->first;
  auto *Variable = new GlobalVariable(
      M, Ty, /*isConstant=*/false, GlobalValue::ExternalLinkage,
      /*Initializer=*/nullptr, "", /*InsertBefore=*/nullptr,
      GlobalValue::NotThreadLocal, Space);
  Infos[Variable] = std::move(Info);
  return Variable;
}

GlobalVariable *Variables::getBuiltIn(spv::BuiltIn Kind, Type *Ty) {
  // The IR keeps a boolean in memory as an integer.
  if (is_contained({spv::BuiltInFrontFacing, spv::BuiltInHelperInvocation},
                   Kind))
    Ty = Type::getInt1Ty(M.getContext());
  GlobalVariable *&Variable = BuiltIns[Kind];
  if (!Variable)
    Variable = create(Ty, spv::StorageClassInput,
                      {"", {{spv::DecorationBuiltIn, Kind}}, std::nullopt});
  return Variable;
}

GlobalVariable *Variables::declare(GlobalVariable &Declared, Type *Shape) {
  VariableInfo Info;
  Info.Name = demangle(Declared.getName());
  if (MDNode *List = Declared.getMetadata("spirv.Decorations"))
    for (Metadata *Decoration : List->operands()) {
      Words &Operands = Info.Decorations.emplace_back();
      for (Metadata *Operand : cast<MDNode>(Decoration)->operands())
        Operands.push_back(
            mdconst::extract<ConstantInt>(Operand)->getZExtValue());
    }

  spv::StorageClass Class = getStorageClass(Declared.getAddressSpace());
  if (Class == spv::StorageClassInput)
    for (const Words &Decoration : Info.Decorations)
      if (Decoration.size() == 2 && Decoration[0] == spv::DecorationBuiltIn)
        return getBuiltIn(spv::BuiltIn(Decoration[1]), Shape);
  if (Class == spv::StorageClassPushConstant) {
    if (!Shape->isStructTy())
      Shape = StructType::get(Shape);
    Info.Block.emplace(Shape, StoragePacking);
  }
  if (Class != spv::StorageClassFunction && Class != spv::StorageClassPrivate)
    return create(Shape, Class, std::move(Info));

  Constant *Initializer = Constant::getNullValue(Shape);
  if (!Declared.getInitializer()->isNullValue()) {
    SmallVector<Constant *> Scalars;
    flatten(Declared.getInitializer(), Scalars);
    ArrayRef<Constant *> Rest = Scalars;
    Initializer = takeConstant(getInitializedShape(Declared, Scalars), Rest);
  }
  GlobalVariable *Variable =
      create(Initializer->getType(), spv::StorageClassPrivate, std::move(Info));
  Variable->setInitializer(Initializer);
  return Variable;
}

Error Variables::declare(ConstantBuffer &Buffer) {
  auto Stores = make_filter_range(Buffer.Handle->uses(), [](Use &U) {
    return isa<StoreInst>(U.getUser());
  });
  if (Stores.empty())
    return createStringError("a constant buffer has no binding");
  Expected<Binding> Bound =
      Binding::of(Stores.begin()->getUser()->getOperand(0));
  if (!Bound)
    return Bound.takeError();

  LLVMContext &Context = M.getContext();
  Layout &Packed =
      Buffer.Packed.emplace(StructType::get(Context), Packing::ConstantBuffer);
  SmallVector<Type *> Declared(
      Buffer.Handle->getValueType()->getContainedType(0)->subtypes()),
      Shapes;
  erase_if(Declared, isPadding);
  // A member that is not used may have been deleted.
  for (auto [Ty, Global] : zip(Declared, Buffer.Members)) {
    Type *Shape = Global ? getDeclaredShape(*Global) : getShape(Ty);
    if (!Shape)
      continue;
    Replacements[Global] =
        ConstantInt::get(Type::getInt32Ty(Context), Shapes.size());
    Packed.append(Shapes.emplace_back(Shape), getExplicitOffset(Global));
    Packed.Parts.back().Name = Global ? demangle(Global->getName()) : "";
  }
  Packed.Ty = StructType::get(Context, Shapes);

  VariableInfo Info = Bound->describe();
  if (Packed.isValidForUniformBuffer()) {
    Info.Block = Packed;
  } else {
    Type *Row = FixedVectorType::get(Type::getInt32Ty(Context), 4);
    Info.Block.emplace(
        StructType::get(ArrayType::get(Row, divideCeil(Packed.Size, 16))),
        Packing::ConstantBuffer);
  }
  Type *Ty = Info.Block->Ty;
  Buffer.Variable = create(Ty, spv::StorageClassUniform, std::move(Info));
  return Error::success();
}

Expected<Place> Variables::findMember(ConstantBuffer &Buffer,
                                      GlobalVariable &Member) {
  if (!Buffer.Variable)
    if (Error Failure = declare(Buffer))
      return Failure;
  auto *Index = cast_or_null<ConstantInt>(Replacements.lookup(&Member));
  if (!Index)
    return createStringError("a constant is missing from its buffer's type");
  const Layout &Part = Buffer.Packed->Parts[Index->getZExtValue()];
  Type *Ty = Buffer.Variable->getValueType();
  if (Buffer.Packed->isValidForUniformBuffer())
    return Place{Buffer.Variable, Ty, {Index}, Part.Ty};
  return Place{Buffer.Variable, Ty, {}, Part.Ty, &Part};
}

Expected<Place> Variables::findGlobal(GlobalVariable &Declared) {
  for (ConstantBuffer &Buffer : ConstantBuffers)
    if (is_contained(Buffer.Members, &Declared))
      return findMember(Buffer, Declared);

  Value *&Variable = Replacements[&Declared];
  if (!Variable) {
    Type *Shape = getDeclaredShape(Declared);
    bool IsExternal = is_contained(
        {spv::StorageClassInput, spv::StorageClassOutput,
         spv::StorageClassPushConstant, spv::StorageClassWorkgroup},
        getStorageClass(Declared.getAddressSpace()));
    if (!Shape || holdsReference(Shape) ||
        (!IsExternal && !Declared.hasInitializer()))
      return createStringError("'" + demangle(Declared.getName()) +
                               "' has no definition that SPIR-V can express");
    Variable = declare(Declared, Shape);
  }
  Type *Ty = cast<GlobalVariable>(Variable)->getValueType();
  return Place{Variable, Ty, {}, Ty};
}

Expected<Place> Variables::findResource(Value *Handle) {
  Expected<Binding> Bound = Binding::of(Handle);
  if (!Bound)
    return Bound.takeError();
  auto *HandleTy = cast<TargetExtType>(Handle->getType());
  bool IsImage = HandleTy->getName().ends_with("Image");
  if (!IsImage && HandleTy->getName() != "spirv.VulkanBuffer")
    return createStringError("resources of type '" + HandleTy->getName() +
                             "' are not supported");

  Type *Contents = HandleTy->getTypeParameter(0);
  bool IsCounter = !IsImage && !Contents->isArrayTy();
  Type *Element = Bound->Element;
  if (!Element)
    Element =
        Contents->isArrayTy() ? Contents->getArrayElementType() : Contents;
  Element = getShape(Element);
  if (!Element || holdsReference(Element))
    return createStringError("the elements of a buffer must hold plain data");

  Type *Ty = HandleTy;
  if (!IsImage)
    Ty = StructType::get(IsCounter ? Element : ArrayType::get(Element, 0));
  GlobalVariable *&Variable =
      Resources[{Bound->Set, Bound->Number, Bound->Name, Ty}];
  if (!Variable) {
    VariableInfo Info = Bound->describe();
    if (IsCounter)
      Info.Name += ".counter";
    if (!IsImage) {
      Info.Block.emplace(Ty, StoragePacking);
      Info.IsReadOnly = !HandleTy->getIntParameter(1);
    }
    // An array without a bound has the count -1.
    if (Bound->Count != 1)
      Ty = ArrayType::get(Ty, isUInt<31>(Bound->Count) ? Bound->Count : 0);
    Variable = create(Ty,
                      IsImage ? spv::StorageClassUniformConstant
                              : spv::StorageClassStorageBuffer,
                      std::move(Info));
  }
  Place Found = {Variable, Variable->getValueType(), {}, Element};
  if (Found.VariableType->isArrayTy())
    Found.Path.push_back(Bound->Index);
  return Found;
}

Expected<Place> Variables::find(Value *Root) {
  if (auto *Global = dyn_cast<GlobalVariable>(Root))
    return findGlobal(*Global);

  Value *Handle, *Index;
  if (match(Root, m_Intrinsic<Intrinsic::spv_resource_getpointer>(
                      m_Value(Handle), m_Value(Index)))) {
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
    return createStringError("a pointer cannot be traced to its variable");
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
