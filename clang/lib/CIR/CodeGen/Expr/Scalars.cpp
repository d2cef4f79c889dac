//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits expressions for their value or their truth, and hands the operators,
// casts and calls on.
//
//===----------------------------------------------------------------------===//

#include "Atomics.h"
#include "Calls.h"
#include "Checks/Checks.h"
#include "Debug/DebugInfo.h"
#include "Expressions.h"
#include "Function/Statements.h"
#include "Module/Constants.h"
#include "Module/TargetRules.h"
#include "clang/AST/StmtVisitor.h"

using namespace clang;
using namespace clang::CIRGen;

const Expr *CIRGen::unwrap(const Expr *e) {
  switch (e->getStmtClass()) {
  case Stmt::ParenExprClass:
    return cast<ParenExpr>(e)->getSubExpr();
  case Stmt::ConstantExprClass:
  case Stmt::ExprWithCleanupsClass:
    return cast<FullExpr>(e)->getSubExpr();
  case Stmt::GenericSelectionExprClass:
    return cast<GenericSelectionExpr>(e)->getResultExpr();
  case Stmt::ChooseExprClass:
    return cast<ChooseExpr>(e)->getChosenSubExpr();
  case Stmt::MaterializeTemporaryExprClass:
    return cast<MaterializeTemporaryExpr>(e)->getSubExpr();
  case Stmt::UnaryOperatorClass:
    return cast<UnaryOperator>(e)->getOpcode() == UO_Extension
               ? cast<UnaryOperator>(e)->getSubExpr()
               : nullptr;
  default:
    return nullptr;
  }
}

void CIRGen::bindOpaqueValue(FunctionGen &f, const OpaqueValueExpr *e) {
  if (e->isGLValue() || isAggregate(e->getType())) {
    Place place = emitPlace(f, e->getSourceExpr());
    f.opaquePlaces[e] = place;
  } else {
    Value value = emitValue(f, e->getSourceExpr());
    f.opaqueValues[e] = value;
  }
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

/// Most conditions start with a load or a call, which is quicker to see than to
/// have the evaluator find.
static bool startsWithUnknown(const Expr *e) {
  constexpr unsigned maxSteps = 8;
  for (unsigned i = 0; i < maxSteps; ++i) {
    e = e->IgnoreParens();
    if (const auto *binary = dyn_cast<BinaryOperator>(e))
      e = binary->getLHS();
    else if (const auto *call = dyn_cast<CallExpr>(e))
      return !call->getBuiltinCallee();
    else if (const auto *cast = dyn_cast<CastExpr>(e); !cast)
      return false;
    else if (e = cast->getSubExpr(); cast->getCastKind() == CK_LValueToRValue)
      return !e->getType().isConstQualified() &&
             isa<DeclRefExpr, MemberExpr>(e->IgnoreParens());
  }
  return false;
}

std::optional<llvm::APSInt> CIRGen::foldInteger(FunctionGen &f, const Expr *e) {
  Expr::EvalResult result;
  if (startsWithUnknown(e) || !e->EvaluateAsInt(result, f.ast) ||
      containsLabel(e))
    return std::nullopt;
  return result.Val.getInt();
}

std::optional<bool> CIRGen::foldCondition(FunctionGen &f, const Expr *e) {
  if (Expr::EvalResult result;
      isa<CallExpr>(e) && e->getType()->isPointerType() &&
      e->EvaluateAsRValue(result, f.ast) && !result.HasSideEffects &&
      result.Val.isLValue() && result.Val.isNullPointer())
    return false;
  std::optional<llvm::APSInt> number = foldInteger(f, e);
  return number ? std::optional(number->getBoolValue()) : std::nullopt;
}

std::optional<bool> CIRGen::takeConstant(Value condition) {
  auto constant = condition.getDefiningOp<cir::ConstantOp>();
  auto truth =
      constant ? mlir::dyn_cast<cir::BoolAttr>(constant.getValue()) : nullptr;
  if (!truth || !constant->use_empty())
    return std::nullopt;
  constant.erase();
  return truth.getValue();
}

static Value emitLogical(FunctionGen &f, const BinaryOperator *e) {
  // The value of the left operand that is also the result.
  bool decisive = e->getOpcode() == BO_LOr;
  Value lhs = emitCondition(f, e->getLHS());
  if (std::optional<bool> known = takeConstant(lhs)) {
    if (*known != decisive)
      return emitCondition(f, e->getRHS());
    if (!containsLabel(e->getRHS()))
      return f.builder.getBool(decisive);
    lhs = f.builder.getBool(decisive);
  }
  auto decided = [&] { return f.builder.getBool(decisive); };
  auto rhs = [&] { return emitCondition(f, e->getRHS()); };
  return decisive
             ? f.builder.createTernary(lhs, f.builder.boolType, decided, rhs)
             : f.builder.createTernary(lhs, f.builder.boolType, rhs, decided);
}

Value CIRGen::emitCondition(FunctionGen &f, const Expr *e) {
  while (const Expr *inner = unwrap(e))
    e = inner;
  At at(f, e);
  const auto *binary = dyn_cast<BinaryOperator>(e);
  if (binary && binary->isLogicalOp())
    return emitLogical(f, binary);
  if (const auto *unary = dyn_cast<UnaryOperator>(e);
      unary && unary->getOpcode() == UO_LNot) {
    Value operand = emitCondition(f, unary->getSubExpr());
    std::optional<bool> known = takeConstant(operand);
    return known ? f.builder.getBool(!*known)
                 : f.builder.createUnary<cir::NotOp>(operand);
  }
  if (std::optional<bool> known = foldCondition(f, e))
    return f.builder.getBool(*known);
  if (binary && binary->isComparisonOp())
    return emitComparison(f, binary);
  // A copy keeps `takeConstant` from the value of an opaque operand.
  Value value = emitValue(f, e);
  if (auto constant = value.getDefiningOp<cir::ConstantOp>();
      constant && value.getType() == f.builder.boolType)
    return f.builder.getConstant(constant.getValue());
  checkNullIsZero(f.module, e->getType(), e->getExprLoc());
  std::optional<FPScope> scope;
  if (e->getType()->hasFloatingRepresentation())
    scope.emplace(f, e);
  return convert(f, value, f.builder.boolType);
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

namespace {
class ScalarGen : public ConstStmtVisitor<ScalarGen, Value> {
public:
  explicit ScalarGen(FunctionGen &f) : f(f), builder(f.builder) {}

  Value VisitExpr(const Expr *e) {
    if (const Expr *inner = unwrap(e))
      return emitValue(f, inner);
    return f.unsupported(e, llvm::Twine("the expression '") +
                                e->getStmtClassName() + "'");
  }

  Value VisitIntegerLiteral(const IntegerLiteral *e) {
    return builder.getConstant(cir::IntAttr::get(f.getType(e), e->getValue()));
  }
  Value VisitCharacterLiteral(const CharacterLiteral *e) {
    return builder.getInt(f.getType(e), e->getValue());
  }
  Value VisitFloatingLiteral(const FloatingLiteral *e) {
    return builder.getConstant(cir::FPAttr::get(f.getType(e), e->getValue()));
  }
  Value VisitImaginaryLiteral(const Expr *e) { return fold(e); }
  Value VisitCXXBoolLiteralExpr(const Expr *e) { return fold(e); }
  Value VisitTypeTraitExpr(const Expr *e) { return fold(e); }
  Value VisitSourceLocExpr(const Expr *e) { return fold(e); }
  Value VisitCXXNullPtrLiteralExpr(const Expr *e) {
    return builder.getZero(f.getType(e));
  }
  Value VisitImplicitValueInitExpr(const Expr *e) {
    return builder.getZero(f.getType(e));
  }
  Value VisitEmbedExpr(const EmbedExpr *e) {
    return emitValue(f, *e->underlying_data_elements().begin());
  }
  Value VisitOpaqueValueExpr(const OpaqueValueExpr *e) {
    Value bound = f.opaqueValues.lookup(e);
    return bound ? bound : emitValue(f, e->getSourceExpr());
  }
  Value VisitDeclRefExpr(const DeclRefExpr *e) {
    const auto *constant = dyn_cast<EnumConstantDecl>(e->getDecl());
    if (!constant)
      return read(e);
    if (f.module.debug)
      f.module.debug->noteType(f.ast.getCanonicalTagType(
          cast<EnumDecl>(constant->getDeclContext())));
    return builder.getConstant(tryEmitConstant(
        f.module, APValue(constant->getInitVal()), e->getType()));
  }
  Value VisitAddrLabelExpr(const AddrLabelExpr *e) {
    auto op = builder.make<cir::BlockAddressOp>(f.getType(e));
    op.setBlockAddrInfoAttr(cir::BlockAddrInfoAttr::get(
        f.module.context, mlir::FlatSymbolRefAttr::get(f.op.getSymNameAttr()),
        getLabelName(f.module.context, e->getLabel())));
    return op;
  }

  Value VisitMemberExpr(const Expr *e) { return read(e); }
  Value VisitArraySubscriptExpr(const Expr *e) { return read(e); }
  Value VisitExtVectorElementExpr(const Expr *e) { return read(e); }
  Value VisitCompoundLiteralExpr(const Expr *e) { return read(e); }
  Value VisitUnaryDeref(const Expr *e) { return read(e); }
  Value VisitUnaryAddrOf(const Expr *e) { return emitPointer(f, e).pointer; }
  Value VisitUnaryExtension(const Expr *e) { return VisitExpr(e); }

  Value VisitCastExpr(const CastExpr *e) { return emitCast(f, e); }
  Value VisitCallExpr(const CallExpr *e) { return emitCall(f, e); }
  Value VisitVAArgExpr(const VAArgExpr *e) { return emitVAArg(f, e); }
  Value VisitAtomicExpr(const AtomicExpr *e) { return emitAtomicExpr(f, e); }
  Value VisitCompoundAssignOperator(const CompoundAssignOperator *e) {
    return emitCompoundAssignment(f, e);
  }
  Value VisitUnaryOperator(const UnaryOperator *e) {
    return e->getOpcode() == UO_LNot && !e->getType()->isVectorType()
               ? widen(e)
               : emitUnary(f, e);
  }
  Value VisitBinaryOperator(const BinaryOperator *e) {
    if (!e->isLogicalOp() && !e->isComparisonOp())
      return emitBinary(f, e);
    if (e->getType()->isVectorType())
      return emitComparison(f, e);
    return e->isLogicalOp() ? widen(e)
                            : convert(f, emitComparison(f, e), f.getType(e));
  }
  Value VisitBinAssign(const BinaryOperator *e) {
    // A check sees the conversion to a bit-field's type and its width as one.
    // As in stock Clang, a value computed in that very type has no check.
    const Expr *source = e->getRHS();
    const auto *cast = dyn_cast<ImplicitCastExpr>(source);
    bool isChecked =
        cast && !f.sanitizers.empty() && e->getLHS()->refersToBitField();
    if (isChecked && cast->getCastKind() == CK_IntegralCast)
      source = cast->getSubExpr();
    Value value = emitValue(f, source);
    Place place = emitAccessedPlace(f, e->getLHS(), Access::Store);
    if (isChecked)
      value = convertForStore(f, e, e->getLHS(), value, source->getType());
    return store(f, value, place);
  }
  Value VisitBinComma(const BinaryOperator *e) {
    emitIgnored(f, e->getLHS());
    return emitValue(f, e->getRHS());
  }
  Value VisitConvertVectorExpr(const ConvertVectorExpr *e) {
    Value source = emitValue(f, e->getSrcExpr());
    FPScope scope(f, e);
    return convert(f, source, f.getType(e));
  }

  Value VisitStmtExpr(const StmtExpr *e) {
    Place place;
    if (!e->getType()->isVoidType())
      place = {f.createTemporary(e->getType()),
               e->getType().getAtomicUnqualifiedType()};
    emitStatementExpr(f, e, place);
    return place.address ? load(f, place) : Value();
  }

  Value VisitPseudoObjectExpr(const PseudoObjectExpr *e);
  Value VisitAbstractConditionalOperator(const AbstractConditionalOperator *e);
  Value VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *e);
  Value VisitOffsetOfExpr(const OffsetOfExpr *e);
  Value VisitInitListExpr(const InitListExpr *e);
  Value VisitShuffleVectorExpr(const ShuffleVectorExpr *e);

private:
  Value read(const Expr *e) {
    Place place = emitPlace(f, e);
    return e->getType()->isVoidType() ? Value() : load(f, place);
  }
  Value widen(const Expr *e) {
    return convert(f, emitCondition(f, e), f.getType(e));
  }
  Value fold(const Expr *e) {
    mlir::TypedAttr value =
        tryEmitConstant(f.module, e, e->getType(), /*isStatic=*/true);
    return value ? builder.getConstant(value) : VisitExpr(e);
  }

  FunctionGen &f;
  Builder &builder;
};
} // namespace

/// `__builtin_dump_struct` is a list of calls that share their operands.
Value ScalarGen::VisitPseudoObjectExpr(const PseudoObjectExpr *e) {
  Value result;
  for (const Expr *part : e->semantics()) {
    const auto *opaque = dyn_cast<OpaqueValueExpr>(part);
    if (opaque)
      bindOpaqueValue(f, opaque);
    if (part == e->getResultExpr())
      result = emitValue(f, part);
    else if (!opaque)
      emitIgnored(f, part);
  }
  return result;
}

Value ScalarGen::VisitAbstractConditionalOperator(
    const AbstractConditionalOperator *e) {
  if (const auto *shortForm = dyn_cast<BinaryConditionalOperator>(e))
    bindOpaqueValue(f, shortForm->getOpaqueValue());
  mlir::Type type = f.module.types.getResult(e->getType());
  auto emitArm = [&](const Expr *arm) {
    return type ? convert(f, emitValue(f, arm), type)
                : (emitIgnored(f, arm), Value());
  };
  auto onTrue = [&] { return emitArm(e->getTrueExpr()); };
  auto onFalse = [&] { return emitArm(e->getFalseExpr()); };

  if (e->getCond()->getType()->isVectorType()) {
    // As in OpenCL, an element is chosen by its top bit.
    Value mask = emitValue(f, e->getCond());
    auto maskType = mlir::cast<cir::VectorType>(mask.getType());
    auto lane = mlir::dyn_cast<cir::IntType>(maskType.getElementType());
    if (!lane) {
      Value first = onTrue();
      return builder.createSelect(mask, first, onFalse());
    }
    unsigned width = lane.getWidth();
    mask = builder.createShift(
        false, mask,
        convert(f, builder.getInt(f.module.types.intType, width - 1),
                maskType));
    Value first = onTrue();
    return builder.make<cir::VecTernaryOp>(type, {mask, first, onFalse()});
  }

  Value condition = emitCondition(f, e->getCond());
  if (std::optional<bool> known = takeConstant(condition)) {
    if (!containsLabel(*known ? e->getFalseExpr() : e->getTrueExpr()))
      return *known ? onTrue() : onFalse();
    condition = builder.getBool(*known);
  }
  auto isLiteral = [](const Expr *arm) {
    return isa<IntegerLiteral, CharacterLiteral, FloatingLiteral>(
        arm->IgnoreParenImpCasts());
  };
  if (!type || f.needs.isStrictFP || !isLiteral(e->getTrueExpr()) ||
      !isLiteral(e->getFalseExpr()))
    return builder.createTernary(condition, type, onTrue, onFalse);
  Value first = onTrue();
  return builder.createSelect(condition, first, onFalse());
}

Value ScalarGen::VisitUnaryExprOrTypeTraitExpr(
    const UnaryExprOrTypeTraitExpr *e) {
  QualType type = e->getTypeOfArgument();
  const VariableArrayType *array = f.ast.getAsVariableArrayType(type);
  bool isCount = e->getKind() == UETT_CountOf;
  if (!array || (!isCount && e->getKind() != UETT_SizeOf) ||
      (isCount && array->getSizeExpr()->isIntegerConstantExpr(f.ast)))
    return fold(e);
  if (e->isArgumentType())
    emitLengths(f, type);
  else
    emitIgnored(f, e->getArgumentExpr());
  return isCount ? getLength(f, array) : getByteSize(f, type);
}

Value ScalarGen::VisitOffsetOfExpr(const OffsetOfExpr *e) {
  if (mlir::TypedAttr value =
          tryEmitConstant(f.module, e, e->getType(), /*isStatic=*/false))
    return builder.getConstant(value);
  QualType type = e->getTypeSourceInfo()->getType();
  Value offset = f.getSize(0);
  for (unsigned i = 0; i < e->getNumComponents(); ++i) {
    const OffsetOfNode &step = e->getComponent(i);
    Value bytes;
    if (step.getKind() == OffsetOfNode::Field) {
      type = step.getField()->getType();
      bytes = f.getSize(f.module.types.getField(step.getField()).offset);
    } else {
      type = f.ast.getAsArrayType(type)->getElementType();
      Value index = builder.createIntCast(
          emitValue(f, e->getIndexExpr(step.getArrayExprIndex())),
          offset.getType());
      bytes = builder.createBinary<cir::MulOp>(
          index, f.getSize(f.module.getSize(type)));
    }
    offset = builder.createBinary<cir::AddOp>(offset, bytes);
  }
  return offset;
}

Value ScalarGen::VisitInitListExpr(const InitListExpr *e) {
  mlir::Type type = f.getType(e);
  if (!e->getNumInits()) {
    checkNullIsZero(f.module, e->getType(), e->getExprLoc());
    return builder.getZero(type);
  }
  auto vector = mlir::dyn_cast<cir::VectorType>(type);
  if (e->getNumInits() == 1 && (!vector || f.getType(e->getInit(0)) == type))
    return emitValue(f, e->getInit(0));

  llvm::SmallVector<Value> parts;
  forEachElement(e, [&](const Expr *init) {
    Value value = emitValue(f, init);
    auto nested = mlir::dyn_cast<cir::VectorType>(value.getType());
    if (!nested)
      parts.push_back(vector ? convert(f, value, vector.getElementType())
                             : value);
    for (unsigned i = 0; nested && i < nested.getSize(); ++i)
      parts.push_back(builder.make<cir::VecExtractOp>(
          nested.getElementType(),
          {value, builder.getInt(f.module.types.intType, i)}));
    return true;
  });
  if (!vector)
    return mlir::isa<cir::ComplexType>(type)
               ? builder.make<cir::ComplexCreateOp>(type, parts)
               : parts[0];
  if (parts.size() != vector.getSize())
    parts.resize(vector.getSize(), builder.getZero(vector.getElementType()));
  return builder.make<cir::VecCreateOp>(type, parts);
}

Value ScalarGen::VisitShuffleVectorExpr(const ShuffleVectorExpr *e) {
  Value first = emitValue(f, e->getExpr(0));
  Value second = emitValue(f, e->getExpr(1));
  if (e->getNumSubExprs() == 2)
    return builder.make<cir::VecShuffleDynamicOp>(first.getType(),
                                                  {first, second});
  llvm::SmallVector<mlir::Attribute> indices;
  for (unsigned i = 0; i + 2 < e->getNumSubExprs(); ++i)
    indices.push_back(cir::getIntAttr(f.module.types.getInt(64, true),
                                      e->getShuffleMaskIdx(i).getExtValue()));
  auto op = builder.make<cir::VecShuffleOp>(f.getType(e), {first, second});
  op.setIndicesAttr(builder.getArrayAttr(indices));
  return op;
}

Value CIRGen::emitValue(FunctionGen &f, const Expr *e) {
  At at(f, e);
  if (isAggregate(e->getType()) && !isa<CallExpr, VAArgExpr, AtomicExpr>(e))
    return f.builder.createLoad(emitStableAggregate(f, e));
  return ScalarGen(f).Visit(e);
}

void CIRGen::emitIgnored(FunctionGen &f, const Expr *e) {
  if (e->isGLValue() || e->getType()->isFunctionType())
    emitPlace(f, e);
  else if (isAggregate(e->getType()))
    emitAggregate(f, e, {});
  else
    emitValue(f, e);
}
