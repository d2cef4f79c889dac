//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites each load, store and atomic to address a SPIR-V variable by one
// structured GEP in the variable's own type.
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "Variables.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/LogicalPointer/AccessPath.h"
#include "llvm/Transforms/LogicalPointer/Utils.h"

using namespace llvm;
using namespace llvm::logical;
using namespace llvm::spirv;

namespace {

class AccessLowering {
public:
  AccessLowering(Function &F, Variables &Vars)
      : B(F.getContext()), Vars(Vars) {}

  Error lower(Instruction &I);

private:
  Error lowerAccess(Instruction &Access, Use &Pointer, Type *Ty);
  Error lowerResourceCall(IntrinsicInst &Call);
  Error lowerOperation(CallInst &Call, const Operation &Op);
  Expected<Value *> lowerOperand(Value *Pointer, Type *Ty);
  Value *loadAtVertex(LoadInst &Load, Value *Vertex);
  Value *interpolate(CallInst &Call, Value *Read);
  void lowerBuiltIn(CallInst &Call, spv::BuiltIn Kind);

  Value *address(const Place &P, ArrayRef<LinearIndex> Indices = {});
  Value *load(const Place &P, const AccessPath &Path);
  Value *loadFromRows(const Place &P, const AccessPath &Path);
  void accessTexel(Instruction &Access, const Place &P,
                   const LinearIndex &Lane);
  Value *convert(Value *V, Type *Ty);

  IRBuilder<> B;
  Variables &Vars;
};

} // namespace

static std::optional<spv::BuiltIn> getBuiltInRead(const CallInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::spv_thread_id:
    return spv::BuiltInGlobalInvocationId;
  case Intrinsic::spv_thread_id_in_group:
    return spv::BuiltInLocalInvocationId;
  case Intrinsic::spv_flattened_thread_id_in_group:
    return spv::BuiltInLocalInvocationIndex;
  case Intrinsic::spv_group_id:
    return spv::BuiltInWorkgroupId;
  case Intrinsic::spv_num_workgroups:
    return spv::BuiltInNumWorkgroups;
  case Intrinsic::spv_num_subgroups:
    return spv::BuiltInNumSubgroups;
  case Intrinsic::spv_subgroup_id:
    return spv::BuiltInSubgroupId;
  case Intrinsic::spv_subgroup_local_invocation_id:
    return spv::BuiltInSubgroupLocalInvocationId;
  case Intrinsic::spv_subgroup_size:
  case Intrinsic::spv_wave_get_lane_count:
    return spv::BuiltInSubgroupSize;
  default:
    if (Call.getCalledOperand()->getName() == "__hlsl_wave_get_lane_index")
      return spv::BuiltInSubgroupLocalInvocationId;
    return std::nullopt;
  }
}

/// Returns how many of \p Indices lead to a matrix that is stored by column, if
/// they lead into one.
static std::optional<size_t> findColumns(const DataType *Part,
                                         ArrayRef<LinearIndex> Indices) {
  for (size_t Depth = 0; Part && Depth != Indices.size(); ++Depth) {
    if (isStoredByColumn(*Part))
      return Depth;
    Part = &Part->Parts[Part->Kind == DataType::Struct ? Indices[Depth].Constant
                                                       : 0];
  }
  return std::nullopt;
}

Value *AccessLowering::address(const Place &P, ArrayRef<LinearIndex> Indices) {
  SmallVector<Value *, 3> Path = P.Path;
  // Mesa 22's lavapipe misplaces a store to a thread's own array if the index
  // is a loop's counter. A clamp makes it a value of its own.
  bool Clamps = is_contained(
      {spv::StorageClassFunction, spv::StorageClassPrivate},
      getStorageClass(P.Variable->getType()->getPointerAddressSpace()));
  Type *Part = P.Shape;
  for (const LinearIndex &Index : Indices) {
    Value *Step = Index.materialize(B);
    if (Clamps && !Index.Terms.empty())
      Step = B.CreateBinaryIntrinsic(Intrinsic::umin, Step,
                                     B.getInt32(getNumParts(Part) - 1));
    Path.push_back(Step);
    if (Clamps)
      Part = getPartType(Part, Index.Constant);
  }
  if (findColumns(P.Data, Indices))
    std::swap(Path.end()[-2], Path.end()[-1]);
  Value *Address = Path.empty() ? P.Variable
                                : StructuredGEPInst::create(B, P.VariableType,
                                                            P.Variable, Path);
  if (P.Texel)
    return B.CreateIntrinsic(Address->getType(),
                             Intrinsic::spv_resource_getpointer,
                             {Address, P.Texel});
  return Address;
}

/// Converts between the type of a value and the type that a variable has for
/// it.
Value *AccessLowering::convert(Value *V, Type *Ty) {
  if (V->getType()->getScalarSizeInBits() == Ty->getScalarSizeInBits())
    return B.CreateBitCast(V, Ty);
  // The host may write any word but zero for true.
  if (Ty->isIntOrIntVectorTy(1))
    return B.CreateIsNotNull(V);
  return Ty->isFPOrFPVectorTy() ? B.CreateFPCast(V, Ty)
                                : B.CreateZExtOrTrunc(V, Ty);
}

Value *AccessLowering::loadFromRows(const Place &P, const AccessPath &Path) {
  const DataType *Part = P.Data;
  Value *Offset = B.getInt32(Part->Offset);
  // In a matrix by column, the strides of the two indices change places.
  uint64_t LaneStride = 0;
  for (const LinearIndex &Index : Path.Indices) {
    if (Part->Kind == DataType::Struct) {
      Part = &Part->Parts[Index.Constant];
      Offset = B.CreateAdd(Offset, B.getInt32(Part->Offset));
      continue;
    }
    uint64_t Stride = Part->Stride;
    if (Part->Kind == DataType::Vector)
      Stride = LaneStride ? LaneStride : Part->Parts[0].Size;
    else if (Part->Kind == DataType::Matrix && Part->IsColumnMajor)
      LaneStride = std::exchange(Stride, Part->getScalar().Size);
    Offset = B.CreateAdd(Offset,
                         B.CreateMul(Index.materialize(B), B.getInt32(Stride)));
    Part = &Part->Parts[0];
  }

  auto LoadWord = [&](Value *At) {
    SmallVector<Value *, 3> Steps = P.Path;
    Steps.append({B.getInt32(0), B.CreateLShr(At, 4),
                  B.CreateAnd(B.CreateLShr(At, 2), 3)});
    return B.CreateLoad(
        B.getInt32Ty(),
        StructuredGEPInst::create(B, P.VariableType, P.Variable, Steps));
  };
  Value *Bits = LoadWord(Offset);
  unsigned Width = Path.Reached->getScalarSizeInBits();
  if (Width == 64) {
    Value *High = LoadWord(B.CreateAdd(Offset, B.getInt32(4)));
    Bits = B.CreateInsertElement(B.CreateVectorSplat(2, Bits), High,
                                 B.getInt32(1));
  } else if (Width == 16) {
    Bits = B.CreateExtractElement(
        B.CreateBitCast(Bits, FixedVectorType::get(Path.Reached, 2)),
        B.CreateAnd(B.CreateLShr(Offset, 1), 1));
  }
  return B.CreateBitCast(Bits, Path.Reached);
}

Value *AccessLowering::load(const Place &P, const AccessPath &Path) {
  return P.IsInRows ? loadFromRows(P, Path)
                    : B.CreateLoad(Path.Reached, address(P, Path.Indices));
}

/// An image is read and written in whole texels, of four lanes of at least 32
/// bits.
void AccessLowering::accessTexel(Instruction &Access, const Place &P,
                                 const LinearIndex &Lane) {
  Type *Ty = getLoadStoreType(&Access);
  Type *Scalar = Ty->getScalarType();
  Type *Wide = Scalar->isHalfTy()        ? B.getFloatTy()
               : Scalar->isIntegerTy(16) ? B.getInt32Ty()
                                         : Scalar;
  Type *TexelTy = FixedVectorType::get(Wide, 4);
  bool IsLoad = isa<LoadInst>(Access);
  Value *Texel = IsLoad || countScalars(Ty) < countScalars(P.Shape)
                     ? B.CreateLoad(TexelTy, address(P))
                     : cast<Value>(Constant::getNullValue(TexelTy));

  auto *Image = cast<TargetExtType>(
      P.Path.empty() ? P.VariableType : P.VariableType->getArrayElementType());
  bool IsSigned = Image->getName() == "spirv.SignedImage";
  Value *Loaded = PoisonValue::get(Ty);
  for (unsigned I : seq<unsigned>(countScalars(Ty))) {
    Value *Index = B.CreateAdd(Lane.materialize(B), B.getInt32(I));
    if (IsLoad) {
      Value *Part = convert(B.CreateExtractElement(Texel, Index), Scalar);
      Loaded = Ty->isVectorTy() ? B.CreateInsertElement(Loaded, Part, I) : Part;
      continue;
    }
    Value *Part = Access.getOperand(0);
    if (Ty->isVectorTy())
      Part = B.CreateExtractElement(Part, I);
    Texel = B.CreateInsertElement(
        Texel, IsSigned ? B.CreateSExt(Part, Wide) : convert(Part, Wide),
        Index);
  }
  if (IsLoad)
    Access.replaceAllUsesWith(Loaded);
  else
    B.CreateStore(Texel, address(P));
  Access.eraseFromParent();
}

Error AccessLowering::lowerAccess(Instruction &Access, Use &Pointer, Type *Ty) {
  ScalarAddress Address = ScalarAddress::of(Pointer);
  Expected<Place> P = Vars.find(Address.Root);
  if (!P)
    return P.takeError();
  bool IsAtomic = !isa<LoadInst, StoreInst>(Access);
  if (const VariableInfo *Info =
          Vars.lookup(dyn_cast<GlobalVariable>(P->Variable));
      Info && !isa<LoadInst>(Access) && (P->IsInRows || Info->IsReadOnly))
    return createStringError("'" + Info->Name + "' cannot be written");
  if (P->Texel && P->Shape->getScalarType()->isDoubleTy())
    return createStringError("Vulkan has no typed buffers of doubles");
  if (P->Texel && !IsAtomic) {
    accessTexel(Access, *P, Address.Offset);
    return Error::success();
  }

  // A vector is accessed whole if the variable has it, and else by lanes.
  std::optional<AccessPath> Path =
      AccessPath::find(P->Shape, Address.Offset, P->IsInRows ? nullptr : Ty);
  if (Path && Path->Reached == Ty && !P->IsInRows &&
      !(Ty->isVectorTy() && findColumns(P->Data, Path->Indices))) {
    Pointer.set(address(*P, Path->Indices));
    return Error::success();
  }
  Type *Scalar = Ty->getScalarType();
  Value *Loaded = PoisonValue::get(Ty);
  for (unsigned Lane : seq<unsigned>(countScalars(Ty))) {
    Path = AccessPath::find(P->Shape, Address.Offset, Scalar);
    ++Address.Offset.Constant;
    if (!Path || IsAtomic || Ty->isAggregateType() ||
        !(Path->Reached->getScalarSizeInBits() ==
              Scalar->getScalarSizeInBits() ||
          Path->Reached->isIntegerTy(1) || Scalar->isIntegerTy(1)))
      return createStringError(
          "a variable is accessed outside its bounds, or as another type");
    if (isa<LoadInst>(Access)) {
      Value *Part = convert(load(*P, *Path), Scalar);
      Loaded =
          Ty->isVectorTy() ? B.CreateInsertElement(Loaded, Part, Lane) : Part;
      continue;
    }
    Value *Part = Access.getOperand(0);
    if (Ty->isVectorTy())
      Part = B.CreateExtractElement(Part, Lane);
    Part = convert(Part, Path->Reached);
    B.CreateStore(Part, address(*P, Path->Indices));
  }
  if (isa<LoadInst>(Access))
    Access.replaceAllUsesWith(Loaded);
  Access.eraseFromParent();
  return Error::success();
}

Error AccessLowering::lowerResourceCall(IntrinsicInst &Call) {
  Expected<Place> P = Vars.findResource(Call.getArgOperand(0));
  if (!P)
    return P.takeError();
  if (Call.getIntrinsicID() == Intrinsic::spv_resource_getdimensions_x) {
    replaceAndErase(
        Call,
        B.CreateIntrinsic(Call.getType(), Call.getIntrinsicID(), address(*P)));
    return Error::success();
  }

  // An increment gives the count before it, and a decrement the count after.
  auto *Step = dyn_cast<ConstantInt>(Call.getArgOperand(1));
  if (!Step)
    return createStringError("a counter must change by a constant");
  Value *Change = ConstantInt::getSigned(Call.getType(), Step->getSExtValue());
  Value *Old = B.CreateAtomicRMW(AtomicRMWInst::Add, address(*P, LinearIndex()),
                                 Change, Align(4), AtomicOrdering::Monotonic);
  replaceAndErase(Call, Step->isNegative() ? B.CreateAdd(Old, Change) : Old);
  return Error::success();
}

/// Returns the address of the \p Ty that \p Pointer leads to.
Expected<Value *> AccessLowering::lowerOperand(Value *Pointer, Type *Ty) {
  ScalarAddress Address = ScalarAddress::of(Pointer);
  Expected<Place> P = Vars.find(Address.Root);
  if (!P)
    return P.takeError();
  if (Ty->isIntegerTy(64) && P->Data &&
      P->Shape == ArrayType::get(B.getInt32Ty(), 0)) {
    Place Wide = Vars.widen(*P);
    Wide.Path.push_back(B.CreateLShr(Address.Offset.materialize(B), 1));
    return address(Wide);
  }
  std::optional<AccessPath> Path =
      AccessPath::find(P->Shape, Address.Offset, Ty);
  if (!Path || Path->Reached != Ty || P->IsInRows)
    return createStringError("a variable is accessed as another type");
  return address(*P, Path->Indices);
}

Value *AccessLowering::loadAtVertex(LoadInst &Load, Value *Vertex) {
  auto *Address = dyn_cast<StructuredGEPInst>(Load.getPointerOperand());
  const VariableInfo *Input =
      Address ? Vars.lookup(dyn_cast<GlobalVariable>(Address->getArgOperand(0)))
              : nullptr;
  if (!Input ||
      !is_contained(Input->Decorations, Words{spv::DecorationPerVertexKHR}))
    return nullptr;
  Instruction *Other = B.Insert(Address->clone());
  Other->setOperand(1, Vertex);
  return B.CreateLoad(Load.getType(), Other);
}

/// Returns what \p Read would be if \p Call, in place of each load, had read
/// the inputs. Returns null if it is anything but lanes of inputs.
Value *AccessLowering::interpolate(CallInst &Call, Value *Read) {
  if (auto *Load = dyn_cast<LoadInst>(Read)) {
    if (getStorageClass(Load->getPointerAddressSpace()) !=
        spv::StorageClassInput)
      return nullptr;
    if (Vars.getOperation(Call)->Op == spv::OpLoad)
      return loadAtVertex(*Load, Call.getArgOperand(Call.arg_size() - 1));
    SmallVector<Value *> Arguments(Call.args());
    Arguments[0] = Load->getPointerOperand();
    auto Types =
        map_to_vector(Arguments, [](Value *V) { return V->getType(); });
    return B.CreateCall(FunctionType::get(Read->getType(), Types, false),
                        Call.getCalledOperand(), Arguments);
  }
  // A bool is read as a word, which is then tested.
  if (!isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst, ICmpInst>(
          Read))
    return nullptr;
  SmallVector<Value *> Operands(cast<User>(Read)->operand_values());
  for (Value *&Operand : drop_end(Operands, !isa<ShuffleVectorInst>(Read)))
    if (!isa<Constant>(Operand) && !(Operand = interpolate(Call, Operand)))
      return nullptr;
  Instruction *Copy = B.Insert(cast<Instruction>(Read)->clone());
  for (auto [Old, New] : zip(Copy->operands(), Operands))
    Old.set(New);
  return Copy;
}

Error AccessLowering::lowerOperation(CallInst &Call, const Operation &Op) {
  auto Has = [&](Operation::Source Kind) {
    return !Call.arg_empty() && any_of(Op.Operands, [&](const auto &Source) {
      return Source.Kind == Kind;
    });
  };
  if (Has(Operation::Interpolant)) {
    Value *Result = interpolate(Call, Call.getArgOperand(0));
    if (!Result)
      return createStringError(
          "'" + Op.Name + "' needs an input of a pixel shader" +
          (Op.Op == spv::OpLoad ? " that is 'nointerpolation'" : ""));
    replaceAndErase(Call, Result);
    return Error::success();
  }
  if (Has(Operation::Stride)) {
    Expected<Place> P = Vars.find(Call.getArgOperand(0));
    if (!P)
      return P.takeError();
    replaceAndErase(Call, B.getInt32(P->Data ? P->Data->Stride : 0));
    return Error::success();
  }
  if (none_of(Call.args(),
              [](Value *V) { return V->getType()->isPointerTy(); }))
    return Error::success();
  bool IsAtomic = Has(Operation::AtomicPointer);
  SmallVector<Value *> Arguments(Call.args());
  for (Value *&Argument : Arguments) {
    if (!Argument->getType()->isPointerTy())
      continue;
    if (IsAtomic) {
      if (Error Failure =
              lowerOperand(Argument, Call.getType()).moveInto(Argument))
        return Failure;
    } else if (Expected<Place> P = Vars.findDescriptor(Argument)) {
      Argument = address(*P);
    } else {
      return P.takeError();
    }
  }
  // The pointers are in other address spaces now.
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  replaceAndErase(Call,
                  B.CreateCall(FunctionType::get(Call.getType(), Types, false),
                               Call.getCalledOperand(), Arguments, Bundles));
  return Error::success();
}

void AccessLowering::lowerBuiltIn(CallInst &Call, spv::BuiltIn Kind) {
  Type *Ty = B.getInt32Ty();
  if (!Call.arg_empty())
    Ty = FixedVectorType::get(Ty, 3);
  Value *Read = B.CreateLoad(Ty, Vars.getBuiltIn(Kind, Ty));
  if (!Call.arg_empty())
    Read = B.CreateExtractElement(Read, Call.getArgOperand(0));
  replaceAndErase(Call, B.CreateZExtOrTrunc(Read, Call.getType()));
}

/// Returns true if \p I only ties a constant buffer to its binding.
static bool bindsConstantBuffer(const Instruction &I) {
  const auto *Store = dyn_cast<StoreInst>(&I);
  return Store && isa<GlobalVariable>(Store->getPointerOperand()) &&
         Store->getValueOperand()->getType()->isTargetExtTy();
}

Error AccessLowering::lower(Instruction &I) {
  B.SetInsertPoint(&I);
  // Only with a data layout does LLVM fold a cast that changes the lanes.
  for (Use &Operand : I.operands())
    if (auto *Known = dyn_cast<Constant>(Operand);
        Known && !Known->getType()->isPointerTy() && !isa<ConstantData>(Known))
      Operand.set(ConstantFoldConstant(Known, I.getDataLayout()));
  if (isa<LoadInst>(I))
    return lowerAccess(I, I.getOperandUse(0), I.getType());
  if (isa<StoreInst>(I) && !bindsConstantBuffer(I))
    return lowerAccess(I, I.getOperandUse(1), I.getOperand(0)->getType());
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return lowerAccess(I, I.getOperandUse(0), I.getOperand(1)->getType());

  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return Error::success();
  if (const Operation *Op = Vars.getOperation(*Call))
    return lowerOperation(*Call, *Op);
  if (is_contained({Intrinsic::spv_resource_getdimensions_x,
                    Intrinsic::spv_resource_updatecounter},
                   Call->getIntrinsicID()))
    return lowerResourceCall(*cast<IntrinsicInst>(Call));
  if (std::optional<spv::BuiltIn> Kind = getBuiltInRead(*Call))
    lowerBuiltIn(*Call, *Kind);
  return Error::success();
}

bool spirv::lowerAccesses(Function &F, Variables &Vars) {
  AccessLowering Lowering(F, Vars);
  for (Instruction *I : collect<Instruction>(F)) {
    if (Error Failure = Lowering.lower(*I)) {
      reportUnsupported(F, toString(std::move(Failure)), I->getDebugLoc());
      return false;
    }
  }
  for (StoreInst *Store : collect<StoreInst>(F))
    if (bindsConstantBuffer(*Store))
      Store->eraseFromParent();
  return true;
}
