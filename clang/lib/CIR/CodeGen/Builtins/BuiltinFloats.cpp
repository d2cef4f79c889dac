//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins on floating-point and complex numbers, and the functions of
// <math.h> that need not be calls.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "llvm/ADT/FloatingPointMode.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

//===----------------------------------------------------------------------===//
// Mathematical functions
//===----------------------------------------------------------------------===//

/// Returns whether the call must go to the library, which sets `errno`.
static bool needsErrno(BuiltinCall &call) {
  FunctionGen &f = call.f;
  std::optional<bool> pragma;
  if (call.e->hasStoredFPFeatures() &&
      call.e->getFPFeatures().hasMathErrnoOverride())
    pragma = call.e->getFPFeatures().getMathErrnoOverride();
  return !f.ast.BuiltinInfo.shouldGenerateFPMathIntrinsic(
      call.id, f.module.target.getTriple(), pragma, f.module.lang.MathErrno,
      f.decl->hasAttr<OptimizeNoneAttr>(), f.module.optimizes());
}

template <BuiltinTable::Handler emit>
static Value unlessErrno(BuiltinCall &call) {
  return needsErrno(call) ? call.callLibrary() : emit(call);
}

/// Adds \p name for each floating-point type, and for vectors.
template <BuiltinTable::Handler emit>
static void addMath(BuiltinTable &table, llvm::StringRef name,
                    llvm::StringRef intrinsic = {}) {
  table.add(name + "{,f,l,f16,f128}", unlessErrno<emit>, intrinsic);
  table.add("elementwise_" + name, emit, intrinsic);
}

template <typename OpT> static Value emitQuery(BuiltinCall &call) {
  return call.builder.withFP(call.builder.make<OpT>(call.type, call[0]));
}

/// Emits `frexp` or `modf`, whose second result goes through a pointer. LLVM
/// has neither for a pair of doubles, nor with a floating-point environment.
static Value emitSplit(BuiltinCall &call) {
  if (call.f.fpOptions.isFPConstrained() ||
      cir::getFloatSemantics(call.type) == &llvm::APFloat::PPCDoubleDouble())
    return call.callLibrary();
  Builder &builder = call.builder;
  Place dest = call.getPointee(1);
  mlir::Type type =
      getTupleType(builder, {call.type, dest.address.getElementType()});
  Value parts =
      builder.createIntrinsic(call.intrinsic, type, call[0]).getResult();
  store(call.f, extractMember(builder, parts, 1), dest);
  return extractMember(builder, parts, 0);
}

static Value emitSinCos(BuiltinCall &call) {
  if (call.f.fpOptions.isFPConstrained())
    return call.callLibrary();
  Builder &builder = call.builder;
  Place dests[] = {call.getPointee(1), call.getPointee(2)};
  mlir::Type type = call[0].getType();
  Value parts =
      builder
          .createIntrinsic(call.intrinsic, getTupleType(builder, {type, type}),
                           call[0])
          .getResult();
  for (auto [index, dest] : llvm::enumerate(dests))
    store(call.f, extractMember(builder, parts, index), dest);
  return {};
}

static void addMathFunctions(BuiltinTable &table) {
  using namespace cir;
  addMath<emitAsUnary<ACosOp>>(table, "acos");
  addMath<emitAsUnary<ASinOp>>(table, "asin");
  addMath<emitAsUnary<ATanOp>>(table, "atan");
  addMath<emitAsUnary<CeilOp>>(table, "ceil");
  addMath<emitAsUnary<CosOp>>(table, "cos");
  addMath<emitAsUnary<ExpOp>>(table, "exp");
  addMath<emitAsUnary<Exp2Op>>(table, "exp2");
  addMath<emitAsUnary<FAbsOp>>(table, "fabs");
  addMath<emitAsUnary<FloorOp>>(table, "floor");
  addMath<emitAsUnary<LogOp>>(table, "log");
  addMath<emitAsUnary<Log10Op>>(table, "log10");
  addMath<emitAsUnary<Log2Op>>(table, "log2");
  addMath<emitAsUnary<NearbyintOp>>(table, "nearbyint");
  addMath<emitAsUnary<RintOp>>(table, "rint");
  addMath<emitAsUnary<RoundOp>>(table, "round");
  addMath<emitAsUnary<RoundEvenOp>>(table, "roundeven");
  addMath<emitAsUnary<SinOp>>(table, "sin");
  addMath<emitAsUnary<SqrtOp>>(table, "sqrt");
  addMath<emitAsUnary<TanOp>>(table, "tan");
  addMath<emitAsUnary<TruncOp>>(table, "trunc");

  addMath<emitAsBinary<ATan2Op>>(table, "atan2");
  addMath<emitAsBinary<CopysignOp>>(table, "copysign");
  addMath<emitAsBinary<FMaxNumOp>>(table, "fmax");
  addMath<emitAsBinary<FMinNumOp>>(table, "fmin");
  addMath<emitAsBinary<FModOp>>(table, "fmod");
  addMath<emitAsBinary<PowOp>>(table, "pow");

  addMath<emitQuery<LlrintOp>>(table, "llrint");
  addMath<emitQuery<LlroundOp>>(table, "llround");
  addMath<emitQuery<LrintOp>>(table, "lrint");
  addMath<emitQuery<LroundOp>>(table, "lround");

  for (llvm::StringRef name :
       {"canonicalize", "cosh", "exp10", "fma", "ldexp", "sinh", "tanh"})
    addMath<emitAsIntrinsic>(table, name, name);
  addMath<emitAsIntrinsic>(table, "fmaximum_num", "maximumnum");
  addMath<emitAsIntrinsic>(table, "fminimum_num", "minimumnum");
  addMath<emitSinCos>(table, "sincos", "sincos");
  addMath<emitSinCos>(table, "sincospi", "sincospi");

  table.add("powi{,f,l}", emitAsIntrinsic, "powi");
  table.add("frexp{,f,l,f16,f128}", emitSplit, "frexp");
  table.add("modf{,f,l}", emitSplit, "modf");
}

//===----------------------------------------------------------------------===//
// Classes and comparisons
//===----------------------------------------------------------------------===//

static Value testClass(Builder &builder, Value value, unsigned classes) {
  auto op = builder.make<cir::IsFPClassOp>(
      withElement(value.getType(), builder.boolType), value);
  op.setFlags(classes);
  return op;
}

template <llvm::FPClassTest classes> static Value emitIs(BuiltinCall &call) {
  return testClass(call.builder, call[0], classes);
}

static Value emitIsFPClass(BuiltinCall &call) {
  return call.builder.createIntCast(
      testClass(call.builder, call[0], call.getConstant(1)), call.type);
}

static Value emitSignBit(BuiltinCall &call) {
  return call.builder.make<cir::SignBitOp>(call.builder.boolType, call[0]);
}

static Value emitInfinitySign(BuiltinCall &call) {
  Builder &builder = call.builder;
  auto test = [&](unsigned classes) {
    return builder.createIntCast(testClass(builder, call[0], classes),
                                 call.type);
  };
  Value positive = test(llvm::fcPosInf);
  return builder.createBinary<cir::SubOp>(positive, test(llvm::fcNegInf));
}

/// The arguments are the results for five classes, and then the number.
static Value emitClassify(BuiltinCall &call) {
  static constexpr llvm::FPClassTest classes[] = {
      llvm::fcNan, llvm::fcInf, llvm::fcNormal, llvm::fcSubnormal};
  Value number = call[5], result = call[4];
  for (auto [index, test] : llvm::enumerate(classes))
    result = call.builder.createSelect(testClass(call.builder, number, test),
                                       call[index], result);
  return result;
}

template <CmpOpKind kind> static Value emitCompare(BuiltinCall &call) {
  return call.builder.createCompare(kind, call[0], call[1]);
}

/// Unlike the operators, these raise no exception for a quiet NaN. Where that
/// can be seen, they compare only numbers.
template <CmpOpKind kind> static Value emitQuietCompare(BuiltinCall &call) {
  if (!call.f.fpOptions.isFPConstrained())
    return emitCompare<kind>(call);
  Builder &builder = call.builder;
  return builder.createTernary(
      emitCompare<CmpOpKind::uno>(call), builder.boolType,
      [&] { return builder.getBool(false); },
      [&] { return emitCompare<kind>(call); });
}

//===----------------------------------------------------------------------===//
// Complex numbers
//===----------------------------------------------------------------------===//

template <typename OpT> static Value emitPart(BuiltinCall &call) {
  return call.builder.make<OpT>(
      mlir::cast<cir::ComplexType>(call[0].getType()).getElementType(),
      call[0]);
}

static Value emitComplex(BuiltinCall &call) {
  return call.builder.make<cir::ComplexCreateOp>(call.type, call.getArgs());
}

static Value emitConjugate(BuiltinCall &call) {
  Value real = emitPart<cir::ComplexRealOp>(call);
  Value imag =
      call.builder.createUnary<cir::FNegOp>(emitPart<cir::ComplexImagOp>(call));
  return call.builder.make<cir::ComplexCreateOp>(call.type, {real, imag});
}

static Value emitArithmeticFence(BuiltinCall &call) {
  if (!call.f.fpOptions.getAllowFPReassociate())
    return call[0];
  auto fence = [&](Value value) -> Value {
    return call.builder
        .createIntrinsic("arithmetic.fence", value.getType(), value)
        .getResult();
  };
  if (!mlir::isa<cir::ComplexType>(call.type))
    return fence(call[0]);
  return call.builder.make<cir::ComplexCreateOp>(
      call.type, {fence(emitPart<cir::ComplexRealOp>(call)),
                  fence(emitPart<cir::ComplexImagOp>(call))});
}

void CIRGen::addFloatBuiltins(BuiltinTable &table) {
  addMathFunctions(table);
  table.add("flt_rounds", emitAsIntrinsic, "get.rounding");
  table.add("set_flt_rounds", emitAsIntrinsic, "set.rounding");
  table.add("__arithmetic_fence", emitArithmeticFence);

  table.add("isnan", emitIs<llvm::fcNan>);
  table.add("issignaling", emitIs<llvm::fcSNan>);
  table.add("isinf", emitIs<llvm::fcInf>);
  table.add("isfinite {,__}finite{,f,l}", emitIs<llvm::fcFinite>);
  table.add("isnormal", emitIs<llvm::fcNormal>);
  table.add("issubnormal", emitIs<llvm::fcSubnormal>);
  table.add("iszero", emitIs<llvm::fcZero>);
  table.add("isfpclass", emitIsFPClass);
  table.add("isinf_sign", emitInfinitySign);
  table.add("fpclassify", emitClassify);
  table.add("signbit{,f,l}", emitSignBit);

  table.add("isless", emitQuietCompare<CmpOpKind::lt>);
  table.add("islessequal", emitQuietCompare<CmpOpKind::le>);
  table.add("isgreater", emitQuietCompare<CmpOpKind::gt>);
  table.add("isgreaterequal", emitQuietCompare<CmpOpKind::ge>);
  table.add("islessgreater", emitCompare<CmpOpKind::one>);
  table.add("isunordered", emitCompare<CmpOpKind::uno>);

  table.add("complex", emitComplex);
  table.add("creal{,f,l}", emitPart<cir::ComplexRealOp>);
  table.add("cimag{,f,l}", emitPart<cir::ComplexImagOp>);
  table.add("conj{,f,l}", emitConjugate);
}
