//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checks a classification against a signature, and turns it into a plan.
//
//===----------------------------------------------------------------------===//

#include "WirePlan.h"

using namespace cir;
using namespace cir::callconv;
using llvm::LogicalResult;
using mlir::Type;

/// No convention expands a larger value. The limit keeps a mistaken
/// classification from making millions of arguments.
static constexpr uint64_t maxExpandedSize = 1 << 16;

unsigned callconv::getIntegerWidth(Type type) {
  if (auto integer = mlir::dyn_cast<IntType>(type))
    return integer.getWidth();
  return mlir::isa<BoolType>(type);
}

ArgClassification callconv::passAsIs(Type type) {
  ArgClassification info;
  if (unsigned width = getIntegerWidth(type); width && width < 32) {
    info.kind = ArgKind::Extend;
    info.coercedType = type;
    info.signExtend = isSigned(type);
  }
  return info;
}

ArgClassification callconv::passIndirectly(llvm::Align align, bool byVal,
                                           unsigned addrSpace) {
  ArgClassification info;
  info.kind = ArgKind::Indirect;
  info.indirectAlign = align.value();
  info.indirectAddrSpace = addrSpace;
  info.byVal = byVal;
  return info;
}

/// Returns whether \p a and \p b are scalars or vectors of one LLVM type.
static bool isSameInLLVM(Type a, Type b) {
  if (auto x = mlir::dyn_cast<VectorType>(a)) {
    auto y = mlir::dyn_cast<VectorType>(b);
    return y && x.getSize() == y.getSize() &&
           x.getIsScalable() == y.getIsScalable() &&
           isSameInLLVM(x.getElementType(), y.getElementType());
  }
  if (auto x = mlir::dyn_cast<PointerType>(a)) {
    auto y = mlir::dyn_cast<PointerType>(b);
    return y && x.getAddrSpace() == y.getAddrSpace();
  }
  if (isFloat(a))
    return getFloatSemantics(a) == getFloatSemantics(b);
  return getIntegerWidth(a) && getIntegerWidth(a) == getIntegerWidth(b);
}

static bool isScalable(Type type) {
  auto vector = mlir::dyn_cast<VectorType>(type);
  return vector && vector.getIsScalable();
}

static bool isByteArray(Type type) {
  auto array = mlir::dyn_cast<ArrayType>(type);
  return array && getIntegerWidth(array.getElementType()) == 8;
}

/// Makes each member of the carrier, which is a struct, a piece.
void Planner::addMembers(ValuePlan &plan) {
  auto record = mlir::cast<RecordType>(plan.carrier);
  assert(!record.isUnion() && "the pieces of a value do not overlap");
  for (auto [index, type] : llvm::enumerate(record.getMembers()))
    if (plan.info.kind != ArgKind::CoerceAndExpand || !isByteArray(type))
      plan.pieces.push_back(
          {type, plan.info.directOffset + layout.getMemberOffset(record, index),
           index});
}

/// Makes each scalar in \p type a piece. A union counts as its largest variant.
void Planner::addScalars(ValuePlan &plan, Type type, uint64_t offset) {
  auto addElements = [&](Type element, uint64_t count) {
    for (uint64_t i = 0; i < count; ++i)
      addScalars(plan, element, offset + i * layout.getSize(element));
  };
  if (layout.getSize(type) == 0)
    return;
  if (auto array = mlir::dyn_cast<ArrayType>(type))
    return addElements(array.getElementType(), array.getSize());
  if (auto complex = mlir::dyn_cast<ComplexType>(type))
    return addElements(complex.getElementType(), 2);
  auto record = mlir::dyn_cast<RecordType>(type);
  if (!record)
    return plan.pieces.push_back({type, offset, std::nullopt});

  llvm::ArrayRef<Type> members = record.getMembers();
  if (record.isUnion() && !members.empty())
    members = *llvm::max_element(members, [&](Type a, Type b) {
      return layout.getSize(a) < layout.getSize(b);
    });
  for (auto [index, member] : llvm::enumerate(members))
    addScalars(plan, member, offset + layout.getMemberOffset(record, index));
}

void Planner::planDirect(ValuePlan &plan, bool isResult) {
  const ArgClassification &info = plan.info;
  Type coerced = info.coercedType;
  // An extended integer keeps its type. Clang also "extends" small records.
  if (info.kind == ArgKind::Extend &&
      (!style.readsAsClang || getIntegerWidth(plan.type)))
    return;
  if (!coerced)
    return;

  auto record = mlir::dyn_cast<StructType>(coerced);
  bool flatten = record && !isResult && info.canFlatten &&
                 (record.getMembers().size() >= 2 || style.flattensSingle);
  bool isSame = coerced == plan.type ||
                (style.readsAsClang && isSameInLLVM(coerced, plan.type));
  if (isSame && !flatten && !info.directOffset)
    return;

  plan.passing = Passing::InPieces;
  plan.carrier = coerced;
  if (flatten)
    addMembers(plan);
  else
    plan.pieces.push_back({coerced, info.directOffset, std::nullopt});
}

LogicalResult Planner::planExpand(ValuePlan &plan, ErrorEmitter emitError) {
  plan.passing = Passing::InPieces;
  plan.carrier = plan.type;
  if (layout.getSize(plan.type) > maxExpandedSize)
    return emitError() << "cannot expand " << plan.type << ": it is too large";
  if (style.readsAsClang) {
    addScalars(plan, plan.type, 0);
    return llvm::success();
  }
  auto record = mlir::dyn_cast<StructType>(plan.type);
  if (!record || record.getMembers().empty())
    return emitError() << "cannot expand " << plan.type
                       << ": only a struct with members can be, not a union, "
                          "a scalar or an empty struct";
  addMembers(plan);
  return llvm::success();
}

LogicalResult Planner::planValue(ValuePlan &plan, bool isResult,
                                 ErrorEmitter emitError) {
  ArgClassification &info = plan.info;
  if (mlir::isa<VoidType>(plan.type)) {
    if (info.kind != ArgKind::Direct && info.kind != ArgKind::Ignore)
      return emitError() << "a void result must be classified as 'direct' or "
                            "'ignore'";
    plan.info = {};
    return llvm::success();
  }

  // A key that the kind does not use is ignored.
  if (info.kind != ArgKind::Direct)
    info.directOffset = 0;
  if (llvm::is_contained({ArgKind::Ignore, ArgKind::Indirect,
                          ArgKind::IndirectAliased, ArgKind::Expand},
                         info.kind))
    info.coercedType = {};
  for (Type type : {info.coercedType, info.paddingType})
    if (type && !isValueType(type))
      return emitError() << "cannot pass a value as " << type;

  switch (info.kind) {
  case ArgKind::Ignore:
    plan.passing = Passing::Ignored;
    break;
  case ArgKind::IndirectAliased:
    info.byVal = true;
    [[fallthrough]];
  case ArgKind::Indirect:
    if (!llvm::isUInt<24>(info.indirectAddrSpace))
      return emitError() << "'indirect_addr_space' must fit in 24 bits";
    plan.passing = Passing::Indirect;
    break;
  case ArgKind::Direct:
  case ArgKind::Extend:
    if (info.directOffset && info.directOffset >= layout.getSize(plan.type))
      return emitError() << "'direct_offset' lies outside " << plan.type;
    planDirect(plan, isResult);
    break;
  case ArgKind::Expand:
    return planExpand(plan, emitError);
  case ArgKind::CoerceAndExpand:
    if (!mlir::isa<StructType>(info.coercedType))
      return emitError() << "kind='coerce_and_expand' requires a struct as its "
                            "'coerced_type'";
    plan.passing = Passing::InPieces;
    plan.carrier = info.coercedType;
    addMembers(plan);
    break;
  }

  if (plan.passing == Passing::InPieces &&
      (isScalable(plan.type) || llvm::any_of(plan.pieces, [](const Piece &p) {
         return isScalable(p.type);
       })))
    return emitError() << "passing " << plan.type
                       << " in a scalable vector is not supported";
  return llvm::success();
}

static void appendWireTypes(const ValuePlan &plan,
                            llvm::SmallVectorImpl<Type> &types) {
  assert((plan.passing == Passing::InPieces || plan.pieces.empty()) &&
         "a value is passed either whole or in pieces");
  if (plan.passing == Passing::AsIs)
    types.push_back(plan.type);
  if (plan.passing == Passing::Indirect)
    types.push_back(plan.getIndirectType());
  for (const Piece &piece : plan.pieces)
    types.push_back(piece.type);
}

/// A result in several pieces is returned as a struct of them.
static Type getWireResult(const ValuePlan &result) {
  mlir::MLIRContext *context = result.type.getContext();
  if (result.passing == Passing::Ignored || result.passing == Passing::Indirect)
    return VoidType::get(context);
  llvm::SmallVector<Type> types;
  appendWireTypes(result, types);
  if (types.size() == 1)
    return types.front();
  RecordBody body;
  body.members = types;
  body.packed = mlir::cast<RecordType>(result.carrier).getBody().packed;
  return StructType::get(context, body);
}

const WirePlan *Planner::getPlan(FuncType type,
                                 ClassificationAttr classification,
                                 ErrorEmitter emitError) {
  std::unique_ptr<WirePlan> &cached = plans[{type, classification}];
  if (cached)
    return cached.get();

  const FunctionClassification &function = classification.getValue();
  if (function.args.size() != type.getInputs().size()) {
    emitError() << "has " << type.getInputs().size()
                << " arguments, but its classification has "
                << function.args.size();
    return nullptr;
  }

  auto plan = std::make_unique<WirePlan>();
  plan->result.info = function.result;
  plan->result.type = type.getReturnType();
  if (failed(planValue(plan->result, /*isResult=*/true, emitError)))
    return nullptr;
  plan->changesValues = plan->result.passing != Passing::AsIs;

  llvm::SmallVector<Type> inputs;
  if (plan->hasSRet())
    appendWireTypes(plan->result, inputs);
  plan->args.resize(function.args.size());
  for (auto [arg, info, input] :
       llvm::zip_equal(plan->args, function.args, type.getInputs())) {
    arg.info = info;
    arg.type = input;
    if (failed(planValue(arg, /*isResult=*/false, emitError)))
      return nullptr;
    if (info.paddingType)
      inputs.push_back(info.paddingType);
    arg.firstWire = inputs.size();
    appendWireTypes(arg, inputs);
    arg.numWire = inputs.size() - arg.firstWire;
    plan->changesValues |= arg.passing != Passing::AsIs || info.paddingType;
  }
  plan->wireType =
      FuncType::get(inputs, getWireResult(plan->result), type.isVarArg());
  cached = std::move(plan);
  return cached.get();
}

FuncType WirePlan::getVariadicWireType(unsigned numFixed) const {
  assert(numFixed <= args.size() && "a call has all the fixed arguments");
  unsigned count =
      numFixed ? args[numFixed - 1].firstWire + args[numFixed - 1].numWire
               : hasSRet();
  return FuncType::get(wireType.getInputs().take_front(count),
                       wireType.getReturnType(), /*varArg=*/true);
}
