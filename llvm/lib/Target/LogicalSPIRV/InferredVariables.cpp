//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Works out the variables of a shader in upstream's IR, which describes none:
// from address spaces, the types of handles, and the calls that bind them.
//
//===----------------------------------------------------------------------===//

#include "Variables.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Target/LogicalSPIRV/Writer.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::PatternMatch;
using namespace llvm::spirv;

static Type *getDeclaredShape(const GlobalVariable &Global) {
  MDNode *Given = Global.getMetadata(ShapeMetadata);
  return getShape(
      Given ? mdconst::extract<Constant>(Given->getOperand(0))->getType()
            : Global.getValueType());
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

Variables::Variables(Module &M, TargetOptions Options)
    : M(M), Options(Options) {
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

GlobalVariable *Variables::getBuiltIn(spv::BuiltIn Kind, Type *Ty) {
  // The IR keeps a boolean in memory as an integer.
  if (is_contained({spv::BuiltInFrontFacing, spv::BuiltInHelperInvocation},
                   Kind))
    Ty = Type::getInt1Ty(M.getContext());
  GlobalVariable *&Variable = BuiltIns[Kind];
  if (!Variable)
    Variable = create({{spv::StorageClassInput,
                        "",
                        inferDataType(Ty),
                        Packing::None,
                        std::nullopt,
                        false,
                        {{spv::DecorationBuiltIn, Kind}}}});
  return Variable;
}

GlobalVariable *Variables::declare(GlobalVariable &Declared, Type *Shape) {
  VariableInfo Info;
  Info.Class = getStorageClass(Declared.getAddressSpace());
  if (is_contained({spv::StorageClassFunction, spv::StorageClassPrivate},
                   Info.Class))
    return declarePrivate(Declared, Shape);
  Info.Name = demangle(Declared.getName());
  if (MDNode *List = Declared.getMetadata("spirv.Decorations"))
    for (Metadata *Decoration : List->operands()) {
      Words &Operands = Info.Decorations.emplace_back();
      for (Metadata *Operand : cast<MDNode>(Decoration)->operands())
        Operands.push_back(
            mdconst::extract<ConstantInt>(Operand)->getZExtValue());
    }

  if (Info.Class == spv::StorageClassInput)
    for (const Words &Decoration : Info.Decorations)
      if (Decoration.size() == 2 && Decoration[0] == spv::DecorationBuiltIn)
        return getBuiltIn(spv::BuiltIn(Decoration[1]), Shape);
  if (Info.Class == spv::StorageClassPushConstant) {
    if (!Shape->isStructTy())
      Shape = StructType::get(Shape);
    Info.Rule = Options.StoragePacking;
  }
  Info.Type = inferDataType(Shape);
  return create(std::move(Info), Shape);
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
  VariableInfo Info = Bound->describe();
  Info.Class = spv::StorageClassUniform;
  Info.Rule = Packing::ConstantBuffer;
  SmallVector<Type *> Declared(
      Buffer.Handle->getValueType()->getContainedType(0)->subtypes());
  erase_if(Declared, isPadding);
  // A member that is not used may have been deleted.
  for (auto [Ty, Global] : zip(Declared, Buffer.Members)) {
    Type *Shape = Global ? getDeclaredShape(*Global) : getShape(Ty);
    if (!Shape)
      continue;
    Replacements[Global] =
        ConstantInt::get(Type::getInt32Ty(Context), Buffer.Shapes.size());
    Buffer.Shapes.push_back(Shape);
    DataType &Member = Info.Type.Parts.emplace_back(inferDataType(Shape));
    Member.MemberName = Global ? demangle(Global->getName()) : "";
    if (uint64_t Offset = getExplicitOffset(Global))
      Member.FixedOffset = Offset;
  }
  Buffer.Variable =
      create(std::move(Info), StructType::get(Context, Buffer.Shapes));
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
  Place Found = {Buffer.Variable,
                 Buffer.Variable->getValueType(),
                 {Index},
                 Buffer.Shapes[Index->getZExtValue()]};
  if (const std::optional<DataType> &Packed = Infos[Buffer.Variable].InRows) {
    Found.Path.clear();
    Found.Data = &Packed->Parts[Index->getZExtValue()];
    Found.IsInRows = true;
  }
  return Found;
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

/// The integer parameters are the operands of OpTypeImage.
static DataType describeImage(const TargetExtType &Handle) {
  DataType Lane = inferDataType(Handle.getTypeParameter(0)->getScalarType());
  Lane.Count = std::max(Lane.Count, 32U);
  if (Handle.getName() == "spirv.SignedImage")
    Lane.Kind = DataType::Int;
  DataType Image = DataType::get(DataType::Image, 0, Lane);
  Image.Texture = {
      spv::Dim(Handle.getIntParameter(0)), Handle.getIntParameter(2) != 0,
      Handle.getIntParameter(3) != 0, Handle.getIntParameter(4) == 2,
      spv::ImageFormat(Handle.getIntParameter(5))};
  return Image;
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
    if (IsImage) {
      Info.Class = spv::StorageClassUniformConstant;
      Info.Type = describeImage(*HandleTy);
    } else {
      Info.Class = spv::StorageClassStorageBuffer;
      Info.Type = inferDataType(Ty);
      Info.Rule = Options.StoragePacking;
      Info.IsReadOnly = !HandleTy->getIntParameter(1);
    }
    // An array without a bound has the count -1.
    if (Bound->Count != 1)
      Info.Descriptors = isUInt<31>(Bound->Count) ? Bound->Count : 0;
    Variable = create(std::move(Info), Ty);
  }
  Place Found = {Variable, Variable->getValueType(), {}, Element};
  if (Found.VariableType->isArrayTy())
    Found.Path.push_back(Bound->Index);
  return Found;
}
