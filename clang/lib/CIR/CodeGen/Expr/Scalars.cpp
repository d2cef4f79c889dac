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
#include "Availability.h"
#include "CXX/Classes.h"
#include "CXX/Exceptions.h"
#include "CXX/NewDelete.h"
#include "Calls.h"
#include "Checks/Checks.h"
#include "Debug/DebugInfo.h"
#include "Expressions.h"
#include "Function/Statements.h"
#include "Function/VariableLengths.h"
#include "HLSL/Shader.h"
#include "Module/Constants.h"
#include "Module/TargetRules.h"
#include "Profile/FunctionProfile.h"
#include "Variables.h"
#include "clang/AST/StmtVisitor.h"

using namespace clang;
using namespace clang::CIRGen;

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
      return !call->getBuiltinCallee() &&
             !(call->getDirectCallee() &&
               call->getDirectCallee()->isConstexpr());
    else if (const auto *cast = dyn_cast<CastExpr>(e); !cast)
      return false;
    else if (e = cast->getSubExpr(); cast->getCastKind() == CK_LValueToRValue)
      return !e->getType().isConstQualified() &&
             isa<DeclRefExpr, MemberExpr>(e->IgnoreParens());
  }
  return false;
}

bool CIRGen::hasTemporaries(const Stmt *s) {
  if (const auto *argument = dyn_cast_or_null<CXXDefaultArgExpr>(s))
    return hasTemporaries(argument->getExpr());
  if (const auto *init = dyn_cast_or_null<CXXDefaultInitExpr>(s))
    return hasTemporaries(init->getExpr());
  return s && (isa<CXXBindTemporaryExpr>(s) ||
               llvm::any_of(s->children(), hasTemporaries));
}

std::optional<llvm::APSInt> CIRGen::foldInteger(FunctionGen &f, const Expr *e) {
  Expr::EvalResult result;
  if (startsWithUnknown(e) || !e->EvaluateAsInt(result, f.ast) ||
      containsLabel(e) || hasTemporaries(e))
    return std::nullopt;
  return result.Val.getInt();
}

std::optional<bool> CIRGen::foldCondition(FunctionGen &f, const Expr *e) {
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
  auto rhs = [&] {
    countRegion(f, e);
    Value value = emitCondition(f, e->getRHS());
    if (f.profile)
      f.profile->countOperand(e, value);
    return value;
  };
  Value lhs = emitCondition(f, e->getLHS());
  if (std::optional<bool> known = takeConstant(lhs)) {
    if (*known != decisive)
      return rhs();
    if (!containsLabel(e->getRHS()))
      return f.builder.getBool(decisive);
    lhs = f.builder.getBool(decisive);
  }
  auto decided = [&] { return f.builder.getBool(decisive); };
  Value result =
      decisive ? f.builder.createTernary(lhs, f.builder.boolType, decided, rhs)
               : f.builder.createTernary(lhs, f.builder.boolType, rhs, decided);
  if (f.profile)
    f.profile->weigh(result.getDefiningOp<cir::TernaryOp>(), e);
  return result;
}

Value CIRGen::emitCondition(FunctionGen &f, const Expr *e) {
  while (const Expr *inner = unwrap(e))
    e = inner;
  if (Enclosure::encloses(e))
    return emitCondition(f, Enclosure(f, e).operand);
  At at(f, e);
  const auto *binary = dyn_cast<BinaryOperator>(e);
  if (binary && binary->isLogicalOp())
    return emitLogical(f, binary);
  if (const auto *unary = dyn_cast<UnaryOperator>(e);
      unary && unary->getOpcode() == UO_LNot) {
    // As in stock, `!memchr(...)` folds though `memchr(...)` is called.
    if (isa<CallExpr>(unary->getSubExpr()->IgnoreParenImpCasts()))
      if (std::optional<bool> known = foldCondition(f, e))
        return f.builder.getBool(*known);
    Value operand = emitCondition(f, unary->getSubExpr());
    std::optional<bool> known = takeConstant(operand);
    return known ? f.builder.getBool(!*known)
                 : f.builder.createUnary<cir::NotOp>(operand);
  }
  if (std::optional<bool> known = foldCondition(f, e);
      known && !(f.profile && f.profile->countsWithin(e)))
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
    if (Enclosure::encloses(e))
      return emitValue(f, Enclosure(f, e).operand);
    if (isa<ConstantExpr>(e))
      return e->getType()->isVoidType()
                 ? Value()
                 : builder.getConstant(getImmediateValue(f, e));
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
  Value VisitArrayTypeTraitExpr(const Expr *e) { return fold(e); }
  Value VisitExpressionTraitExpr(const Expr *e) { return fold(e); }
  // Sema may leave it marked as dependent, which the evaluator refuses.
  Value VisitCXXNoexceptExpr(const CXXNoexceptExpr *e) {
    return builder.getBool(e->getValue());
  }
  Value VisitConceptSpecializationExpr(const Expr *e) { return fold(e); }
  Value VisitRequiresExpr(const Expr *e) { return fold(e); }
  Value VisitSizeOfPackExpr(const Expr *e) { return fold(e); }
  Value VisitSourceLocExpr(const SourceLocExpr *e) {
    return builder.getConstant(tryEmitConstant(
        f.module,
        e->EvaluateInContext(f.ast, f.defaultArgument.getDefaultExpr()),
        e->getType()));
  }
  Value VisitGNUNullExpr(const Expr *e) { return getNull(e); }
  Value VisitCXXScalarValueInitExpr(const Expr *e) { return getNull(e); }
  Value VisitCXXThisExpr(const Expr *e) {
    return f.thisValue
               ? builder.createBitcast(f.thisValue, f.getType(e))
               : f.unsupported(e, "'this' outside the body of a method");
  }
  Value VisitArrayInitIndexExpr(const Expr *) { return f.arrayIndex; }
  Value VisitCXXNewExpr(const CXXNewExpr *e) { return emitNew(f, e); }
  Value VisitCXXDeleteExpr(const CXXDeleteExpr *e) {
    return emitDelete(f, e), Value();
  }
  Value VisitCXXThrowExpr(const CXXThrowExpr *e) {
    return emitThrow(f, e), Value();
  }
  Value VisitMaterializeTemporaryExpr(const Expr *e) { return read(e); }
  Value VisitBinPtrMemD(const Expr *e) { return read(e); }
  Value VisitCXXNullPtrLiteralExpr(const Expr *e) { return getNull(e); }
  Value VisitImplicitValueInitExpr(const Expr *e) { return getNull(e); }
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
  Value VisitObjCAvailabilityCheckExpr(const ObjCAvailabilityCheckExpr *e) {
    return convert(f, emitAvailabilityCheck(f, e->getVersion()), f.getType(e));
  }
  Value VisitAddrLabelExpr(const AddrLabelExpr *e) {
    auto op = builder.make<cir::BlockAddressOp>(f.getType(e));
    op.setBlockAddrInfoAttr(cir::BlockAddrInfoAttr::get(
        f.module.context, mlir::FlatSymbolRefAttr::get(f.op.getSymNameAttr()),
        getLabelName(f.module.context, e->getLabel())));
    return op;
  }

  Value VisitMemberExpr(const MemberExpr *e) {
    const auto *constant = dyn_cast<EnumConstantDecl>(e->getMemberDecl());
    if (!constant)
      return read(e);
    emitIgnored(f, e->getBase());
    return builder.getConstant(tryEmitConstant(
        f.module, APValue(constant->getInitVal()), e->getType()));
  }
  Value VisitArraySubscriptExpr(const Expr *e) { return read(e); }
  Value VisitExtVectorElementExpr(const Expr *e) { return read(e); }
  Value VisitCompoundLiteralExpr(const Expr *e) { return read(e); }
  Value VisitUnaryDeref(const Expr *e) { return read(e); }
  Value VisitUnaryAddrOf(const Expr *e) {
    return e->getType()->isMemberPointerType() ? fold(e)
                                               : emitPointer(f, e).pointer;
  }
  Value VisitUnaryExtension(const Expr *e) { return VisitExpr(e); }

  Value VisitCastExpr(const CastExpr *e) { return emitCast(f, e); }
  Value VisitCallExpr(const CallExpr *e) { return emitCall(f, e); }
  Value VisitVAArgExpr(const VAArgExpr *e) { return emitVAArg(f, e); }
  Value VisitAtomicExpr(const AtomicExpr *e) { return emitAtomicExpr(f, e); }
  Value VisitCompoundAssignOperator(const Expr *e) {
    return emitUpdate(f, e).first;
  }
  Value VisitUnaryOperator(const UnaryOperator *e) {
    return e->getOpcode() == UO_LNot && !e->getType()->isVectorType()
               ? widen(e)
               : emitUnary(f, e);
  }
  Value VisitBinaryOperator(const BinaryOperator *e) {
    if (!e->isLogicalOp() && !e->isComparisonOp())
      return emitBinary(f, e);
    if (e->getType()->isVectorType()) {
      // On vectors, the right operand is always evaluated.
      if (e->isLogicalOp())
        countRegion(f, e);
      return emitComparison(f, e);
    }
    return e->isLogicalOp() ? widen(e)
                            : convert(f, emitComparison(f, e), f.getType(e));
  }
  Value VisitBinAssign(const Expr *e) { return emitUpdate(f, e).first; }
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
  Value getNull(const Expr *e) {
    return e->getType()->isVoidType()
               ? Value()
               : builder.getConstant(getNullConstant(f.module, e->getType()));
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
    if (type && !arm->getType()->isVoidType())
      return convert(f, emitValue(f, arm), type);
    // An arm that throws has no value.
    emitIgnored(f, arm);
    return type ? builder.getPoison(type) : Value();
  };
  auto onTrue = [&] {
    countRegion(f, e);
    return emitArm(e->getTrueExpr());
  };
  auto onFalse = [&] { return emitArm(e->getFalseExpr()); };

  if (e->getCond()->getType()->isVectorType()) {
    Value mask = emitValue(f, e->getCond());
    auto maskType = mlir::cast<cir::VectorType>(mask.getType());
    auto lane = mlir::dyn_cast<cir::IntType>(maskType.getElementType());
    if (!lane) {
      Value first = onTrue();
      return builder.createSelect(mask, first, onFalse());
    }
    // As in OpenCL, an element of an extended vector is chosen by its top bit.
    if (e->getCond()->getType()->isExtVectorType())
      mask = builder.createShift(
          false, mask,
          convert(f,
                  builder.getInt(f.module.types.intType, lane.getWidth() - 1),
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
      !isLiteral(e->getFalseExpr()) || (f.profile && f.profile->counts(e))) {
    Value result = builder.createTernary(condition, type, onTrue, onFalse);
    weighChoice(f, e);
    return result;
  }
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
    } else if (step.getKind() == OffsetOfNode::Base) {
      const ASTRecordLayout &layout =
          f.ast.getASTRecordLayout(type->getAsRecordDecl());
      type = step.getBase()->getType();
      bytes = f.getSize(
          layout.getBaseClassOffset(type->getAsCXXRecordDecl()).getQuantity());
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
    return getNull(e);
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

/// Reads a glvalue of C++. Some have no one place, or need not have any.
static Value readGLValue(FunctionGen &f, const Expr *e) {
  while (const Expr *inner = unwrap(e))
    e = inner;
  if (const auto *binary = dyn_cast<BinaryOperator>(e);
      isa<AbstractConditionalOperator>(e) || (binary && binary->isCommaOp()))
    return ScalarGen(f).Visit(e);
  if (isUpdate(e) && !e->getType().isVolatileQualified())
    return emitUpdate(f, e).first;
  if (mlir::TypedAttr value = tryReadConstant(f, e))
    return f.builder.getConstant(value);
  return loadChecked(f, emitAccessedPlace(f, e, Access::Load), e->getExprLoc());
}

Value CIRGen::emitValue(FunctionGen &f, const Expr *e) {
  At at(f, e);
  if (Value own = f.module.shader ? hlsl::tryEmitValue(f, e) : Value())
    return own;
  bool isCXX = f.module.lang.CPlusPlus;
  if (isAggregate(e->getType()) &&
      (isCXX ? !isa<VAArgExpr, AtomicExpr>(e)
             : !isa<CallExpr, VAArgExpr, AtomicExpr>(e)))
    return f.builder.createLoad(emitStableAggregate(f, e));
  return isCXX && e->isGLValue() ? readGLValue(f, e) : ScalarGen(f).Visit(e);
}

void CIRGen::emitIgnored(FunctionGen &f, const Expr *e) {
  const Expr *bare = e->IgnoreParens();
  if (Enclosure::encloses(bare))
    return emitIgnored(f, Enclosure(f, bare).operand);
  if (const auto *name = dyn_cast<DeclRefExpr>(bare);
      name && name->isNonOdrUse())
    return;
  if (f.module.shader && isa<CallExpr>(bare) && !e->isGLValue()) {
    At at(f, bare);
    return void(emitCall(f, cast<CallExpr>(bare)));
  }
  // The arms may be bit-fields, which have no address to choose between.
  if (const auto *choice = dyn_cast<ConditionalOperator>(bare);
      choice && e->isGLValue()) {
    f.builder.createIf(
        emitCondition(f, choice->getCond()),
        [&] {
          countRegion(f, choice);
          emitIgnored(f, choice->getTrueExpr());
        },
        [&] { emitIgnored(f, choice->getFalseExpr()); });
    return weighChoice(f, choice);
  }
  if (e->isGLValue() || e->getType()->isFunctionType() ||
      (f.module.lang.CPlusPlus && isAggregate(e->getType())))
    emitPlace(f, e);
  else if (isAggregate(e->getType()))
    emitAggregate(f, e, {});
  else
    emitValue(f, e);
}
