//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins of AVX-512 that take or give a mask. In C that is an integer
// with a bit for each lane, and in LLVM a vector of bools.
//
//===----------------------------------------------------------------------===//

#include "BuiltinX86.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

/// `_MM_FROUND_CUR_DIRECTION`: the instruction has no rounding of its own.
static constexpr unsigned currentRounding = 4;

/// Returns \p bools as a mask of \p type, whose other bits are clear.
static Value packMask(Builder &builder, Value bools, mlir::Type type) {
  unsigned lanes = getLanes(bools), width = getWidth(type);
  if (lanes < width)
    bools =
        createShuffle(builder, bools, builder.getZero(bools.getType()), width,
                      [&](unsigned i) { return std::min(i, lanes); });
  return builder.createBitcast(bools, type);
}

/// Returns the row's intrinsic for \p vector, such as `pternlog.q.256`.
static std::string getIntrinsicFor(BuiltinCall &call, Value vector) {
  mlir::Type element = cir::getScalarType(vector.getType());
  bool isWide = getWidth(element) == 64;
  const char *suffix = mlir::isa<cir::BF16Type>(element)   ? ".bf16."
                       : mlir::isa<cir::FP16Type>(element) ? ".ph."
                       : cir::isFloat(element) ? (isWide ? ".pd." : ".ps.")
                                               : (isWide ? ".q." : ".d.");
  return (call.intrinsic + suffix + llvm::Twine(getWidth(vector.getType())))
      .str();
}

//===----------------------------------------------------------------------===//
// Masks alone
//===----------------------------------------------------------------------===//

static Value emitMove(BuiltinCall &call) { return call[0]; }

/// Applies an op to the complement of one mask, and another.
template <typename OpT> static Value emitOnComplement(BuiltinCall &call) {
  Value complement = emitAsUnary<cir::NotOp>(call);
  return call.builder.createBinary<OpT>(complement, call[1]);
}

/// Tests whether what \p emit makes has all its bits equal to those of \p bits.
template <BuiltinTable::Handler emit, int bits>
static Value emitTest(BuiltinCall &call) {
  Value mask = emit(call);
  return call.builder.createCompare(CmpOpKind::eq, mask,
                                    call.builder.getInt(mask.getType(), bits));
}

template <bool left> static Value emitShift(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value mask = call[0];
  unsigned amount = call.getConstant(1) & 0xFF;
  return amount < getWidth(call.type)
             ? builder.createShift(left, mask,
                                   builder.getInt(call.type, amount))
             : builder.getZero(call.type);
}

/// Joins the lower halves of two masks.
static Value emitUnpack(BuiltinCall &call) {
  Builder &builder = call.builder;
  unsigned lanes = getWidth(call.type), half = lanes / 2;
  Value high = unpackMask(builder, call[0], half);
  return createShuffle(builder, unpackMask(builder, call[1], half), high, lanes,
                       [](unsigned i) { return i; });
}

//===----------------------------------------------------------------------===//
// Masks from vectors, and back
//===----------------------------------------------------------------------===//

static Value emitSelect(BuiltinCall &call) {
  return createMaskedSelect(call.builder, call[0], call[1], call[2]);
}

static Value selectFirstLane(Builder &builder, Value mask, Value chosen,
                             Value other) {
  Value bit = createExtract(builder, unpackMask(builder, mask, 1), 0);
  return builder.createSelect(bit, chosen, other);
}

static Value emitSelectFirst(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value chosen = createExtract(builder, call[1], 0);
  Value other = createExtract(builder, call[2], 0);
  return createInsert(builder, call[1], 0,
                      selectFirstLane(builder, call[0], chosen, other));
}

/// Returns \p bools as a mask, without the lanes that \p mask leaves out.
static Value packMasked(BuiltinCall &call, Value bools, Value mask) {
  Builder &builder = call.builder;
  Value both = builder.createBinary<cir::AndOp>(
      bools, unpackMask(builder, mask, getLanes(bools)));
  return packMask(builder, both, call.type);
}

template <bool isSigned> static Value emitIntCompare(BuiltinCall &call) {
  // The next four predicates are the opposites of these.
  static constexpr std::optional<CmpOpKind> kinds[] = {
      CmpOpKind::eq, CmpOpKind::lt, CmpOpKind::le, std::nullopt};
  Builder &builder = call.builder;
  Value lhs = withSign(call, call[0], isSigned);
  Value rhs = withSign(call, call[1], isSigned);
  unsigned predicate = call.getConstant(2);
  std::optional<CmpOpKind> kind = kinds[predicate % 4];
  Value bools =
      kind ? compareLanes(builder, *kind, lhs, rhs)
           : builder.getZero(withElement(lhs.getType(), builder.boolType));
  if (predicate & 4)
    bools = builder.createUnary<cir::NotOp>(bools);
  return packMasked(call, bools, call[3]);
}

static Value emitFloatCompare(BuiltinCall &call) {
  llvm::SmallVector<Value> args = call.getArgs();
  Value bools = callTargetIntrinsic(call, getIntrinsicFor(call, args[0]), args);
  return packMask(call.builder, bools, call.type);
}

/// LLVM has no intrinsic for this, since it raises no exceptions.
static Value emitBFloatCompare(BuiltinCall &call) {
  Value bools =
      compareFloats(call, call.getConstant(2),
                    withElement(call[0].getType(), call.builder.boolType));
  return packMasked(call, bools, call[3]);
}

/// Stores, for each of two vectors, a mask of the lanes that the other has too.
static Value emitIntersection(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value pair = callTargetIntrinsic(call, getIntrinsicFor(call, call[0]),
                                   {call[0], call[1]});
  for (unsigned i : {0, 1}) {
    Address mask = call.getAddress(2 + i);
    builder.createStore(packMask(builder, extractMember(builder, pair, i),
                                 mask.getElementType()),
                        mask);
  }
  return {};
}

static Value emitClassTest(BuiltinCall &call) {
  Value bools = callTargetIntrinsic(call, getIntrinsicFor(call, call[0]),
                                    {call[0], call[1]});
  return packMasked(call, bools, call[2]);
}

static Value emitBitShuffle(BuiltinCall &call) {
  Value bools = callTargetIntrinsic(
      call,
      "x86.avx512.vpshufbitqmb." + llvm::utostr(getWidth(call[0].getType())),
      {call[0], call[1]});
  return packMasked(call, bools, call[2]);
}

static Value emitSignsToMask(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value lanes = withSign(call, call[0], true);
  return packMask(builder,
                  compareLanes(builder, CmpOpKind::lt, lanes,
                               builder.getZero(lanes.getType())),
                  call.type);
}

static Value emitMaskToLanes(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value zeros = builder.getZero(call.type);
  return createMaskedSelect(builder, call[0],
                            builder.createUnary<cir::NotOp>(zeros), zeros);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// The arguments are an address or a vector, the other lanes and the mask.
static Value emitMaskedRead(BuiltinCall &call) {
  Value others = call[1];
  Value bools = unpackMask(call.builder, call[2], getLanes(others));
  llvm::SmallVector<Value> args = {call[0], bools, others};
  if (mlir::isa<cir::VectorType>(call[0].getType()))
    std::swap(args[1], args[2]);
  return call.builder.createIntrinsic(call.intrinsic, others.getType(), args)
      .getResult();
}

static Value emitMaskedStore(BuiltinCall &call) {
  Value bools = unpackMask(call.builder, call[2], getLanes(call[1]));
  call.builder.createIntrinsic(call.intrinsic, {}, {call[1], call[0], bools});
  return {};
}

/// LLVM names a gather or scatter of 512 bits for its instruction, and a
/// narrower one for its builtin.
static Value emitGatherOrScatter(BuiltinCall &call) {
  llvm::StringRef name = call.getName().split('_').second;
  auto [access, shape] = name.split("iv");
  llvm::StringRef elements = llvm::StringSwitch<llvm::StringRef>(shape)
                                 .Case("8df", "pd")
                                 .Case("8di", "pq")
                                 .Case("16sf", "ps")
                                 .Case("16si", "pi")
                                 .Default("");
  std::string intrinsic =
      elements.empty()
          ? (name.drop_back(2) + "." + name.take_back(2)).str()
          : (access.drop_back() + (access.ends_with("s") ? ".d" : ".q") +
             elements + ".512")
                .str();
  return callTargetIntrinsic(call, "x86.avx512.mask." + intrinsic,
                             call.getArgs());
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Returns what fills the lanes that the mask leaves out, by the end of the
/// builtin's name.
static Value getOtherLanes(BuiltinCall &call) {
  llvm::StringRef name = call.getName();
  if (name.ends_with("maskz"))
    return call.builder.getZero(call.type);
  return call[name.ends_with("mask3") ? 2 : 0];
}

static Value emitTernaryLogic(BuiltinCall &call) {
  Value result = callTargetIntrinsic(call, getIntrinsicFor(call, call[0]),
                                     {call[0], call[1], call[2], call[3]});
  return createMaskedSelect(call.builder, call[4], result, getOtherLanes(call));
}

/// Calls \p rounded if the last argument asks for a rounding, and otherwise
/// \p plain, which the optimiser knows.
static Value callRounded(BuiltinCall &call, llvm::StringRef plain,
                         llvm::StringRef rounded,
                         llvm::SmallVector<Value> args) {
  unsigned last = call.size() - 1;
  if (!plain.empty() && call.getConstant(last) == currentRounding)
    return call.builder.createIntrinsic(plain, args[0].getType(), args)
        .getResult();
  args.push_back(call[last]);
  return callTargetIntrinsic(call, rounded, args);
}

static Value emitSqrt(BuiltinCall &call) {
  return callRounded(call, "sqrt", getIntrinsicFor(call, call[0]), {call[0]});
}

static Value getAddend(BuiltinCall &call) {
  return call.getName().contains("vfmsub")
             ? call.builder.createUnary<cir::FNegOp>(call[2])
             : call[2];
}

static Value emitFMA(BuiltinCall &call) {
  Value result = callRounded(call, call.intrinsic.ends_with("sub") ? "" : "fma",
                             getIntrinsicFor(call, call[0]),
                             {call[0], call[1], getAddend(call)});
  return createMaskedSelect(call.builder, call[3], result, getOtherLanes(call));
}

static Value emitScalarFMA(BuiltinCall &call) {
  Builder &builder = call.builder;
  auto first = [&](Value vector) { return createExtract(builder, vector, 0); };
  Value result =
      callRounded(call, "fma", call.intrinsic,
                  {first(call[0]), first(call[1]), first(getAddend(call))});
  result =
      selectFirstLane(builder, call[3], result, first(getOtherLanes(call)));
  return createInsert(builder, call[call.getName().ends_with("mask3") ? 2 : 0],
                      0, result);
}

/// The intrinsic takes the lanes that the mask leaves out from the addend, and
/// this builtin from its first argument.
static Value emitComplexFMA(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value result = emitAsTargetIntrinsic(call);
  if (call.getName().ends_with("mask3"))
    return createInsert(builder, call[2], 0, createExtract(builder, result, 0));
  Value mask = call[3];
  if (call.intrinsic.ends_with("sh"))
    mask = builder.createBinary<cir::AndOp>(mask,
                                            builder.getInt(mask.getType(), 1));
  return createMaskedSelect(builder, mask, result, call[0]);
}

/// The arguments of a conversion are a vector, the other lanes, the mask and
/// perhaps a rounding.
template <bool isSigned> static Value emitIntToFloat(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value input = withSign(call, call[0], isSigned);
  Value result =
      call.getConstant(3) == currentRounding
          ? builder.createCast(cir::CastKind::int_to_float, input, call.type)
          : builder.createIntrinsic(call.intrinsic, call.type, {input, call[3]})
                .getResult();
  return createMaskedSelect(builder, call[2], result, call[1]);
}

static Value emitFloatToBFloat(BuiltinCall &call) {
  Value result = callTargetIntrinsic(call, call.intrinsic, call[0]);
  return createMaskedSelect(call.builder, call[2], result, call[1]);
}

static Value emitTruncate(BuiltinCall &call) {
  Value result = call.builder.createIntCast(call[0], call.type);
  return createMaskedSelect(call.builder, call[2], result, call[1]);
}

static Value emitHalfToFloat(BuiltinCall &call) {
  Builder &builder = call.builder;
  if (call.size() > 3 && call.getConstant(3) != currentRounding)
    return emitAsTargetIntrinsic(call);
  Value bits = createShuffle(builder, call[0], call[0], getLanes(call[1]),
                             [](unsigned i) { return i; });
  Value halves = builder.createBitcast(
      bits, withElement(call.type, cir::FP16Type::get(builder.getContext())));
  Value result = builder.createCast(cir::CastKind::floating, halves, call.type);
  return createMaskedSelect(builder, call[2], result, call[1]);
}

/// The instruction set defines these reductions more loosely than LLVM does.
template <cir::FastMathFlags freedom>
static Value emitReduction(BuiltinCall &call) {
  auto op =
      call.builder.createIntrinsic(call.intrinsic, call.type, call.getArgs());
  op->setDiscardableAttr(cir::CIRDialect::fastMathAttrName,
                         cir::FastMathFlagsAttr::get(op.getContext(), freedom));
  return op.getResult();
}

static void addMaskOperations(BuiltinTable &table) {
  using namespace cir;
  auto add = [&](llvm::StringRef name, BuiltinTable::Handler emit) {
    table.add(name + "{qi,hi,si,di}", emit);
  };
  add("kadd", emitAsBinary<AddOp>);
  add("kand", emitAsBinary<AndOp>);
  add("kor", emitAsBinary<OrOp>);
  add("kxor", emitAsBinary<XorOp>);
  add("knot", emitAsUnary<NotOp>);
  add("kandn", emitOnComplement<AndOp>);
  add("kxnor", emitOnComplement<XorOp>);
  add("kortestz", emitTest<emitAsBinary<OrOp>, 0>);
  add("kortestc", emitTest<emitAsBinary<OrOp>, -1>);
  add("ktestz", emitTest<emitAsBinary<AndOp>, 0>);
  add("ktestc", emitTest<emitOnComplement<AndOp>, 0>);
  add("kshiftli", emitShift<true>);
  add("kshiftri", emitShift<false>);
  add("kunpck", emitUnpack);
  table.add("kmov{b,w,d,q}", emitMove);
}

static void addHalfArithmetic(BuiltinTable &table) {
  table.add("sqrtph512", emitSqrt, "x86.avx512fp16.sqrt");
  table.add("sqrtsh_round_mask", emitAsTargetIntrinsic,
            "x86.avx512fp16.mask.sqrt.sh");
  table.add("vfm{add,sub}ph512_mask{,z,3}", emitFMA, "x86.avx512fp16.vfmadd");
  table.add("vfm{addsub,subadd}ph512_mask{,z,3}", emitFMA,
            "x86.avx512fp16.vfmaddsub");
  table.add("vfm{add,sub}sh3_mask{,z,3}", emitScalarFMA,
            "x86.avx512fp16.vfmadd.f16");
  table.add("vfmaddcph512_mask", emitComplexFMA,
            "x86.avx512fp16.mask.vfmadd.cph.512");
  table.add("vfcmaddcph512_mask", emitComplexFMA,
            "x86.avx512fp16.mask.vfcmadd.cph.512");
  table.add("vfmaddcsh_round_mask{,3}", emitComplexFMA,
            "x86.avx512fp16.mask.vfmadd.csh");
  table.add("vfcmaddcsh_round_mask{,3}", emitComplexFMA,
            "x86.avx512fp16.mask.vfcmadd.csh");
  table.add("cvtneps2bf16_128_mask", emitAsTargetIntrinsic,
            "x86.avx512bf16.mask.cvtneps2bf16.128");
  table.add("cvtneps2bf16_256_mask", emitFloatToBFloat,
            "x86.avx512bf16.cvtneps2bf16.256");
  table.add("cvtneps2bf16_512_mask", emitFloatToBFloat,
            "x86.avx512bf16.cvtneps2bf16.512");
}

void CIRGen::addX86MaskedBuiltins(BuiltinTable &table) {
  addMaskOperations(table);
  addHalfArithmetic(table);
  auto addMasked = [&](llvm::StringRef name, BuiltinTable::Handler emit,
                       llvm::StringRef intrinsic = {}) {
    table.add(name + "{128,256,512}_mask{,z}", emit, intrinsic);
  };
  table.add("select{b,w,d,q,ph,pbf,ps,pd}_{128,256,512}", emitSelect);
  table.add("select{sh,sbf,ss,sd}_128", emitSelectFirst);
  addMasked("cmp{b,w,d,q}", emitIntCompare<true>);
  addMasked("ucmp{b,w,d,q}", emitIntCompare<false>);
  addMasked("cmp{ps,pd}", emitFloatCompare, "x86.avx512.mask.cmp");
  addMasked("fpclass{ps,pd}", emitClassTest, "x86.avx512.fpclass");
  addMasked("cmpph", emitFloatCompare, "x86.avx512fp16.mask.cmp");
  addMasked("fpclassph", emitClassTest, "x86.avx512fp16.fpclass");
  addMasked("vcmpbf16", emitBFloatCompare);
  addMasked("vfpclassbf16", emitClassTest, "x86.avx10.fpclass");
  table.add("vp2intersect_{d,q}_{128,256,512}", emitIntersection,
            "x86.avx512.vp2intersect");
  addMasked("vpshufbitqmb", emitBitShuffle);
  table.add("cvt{b,w,d,q}2mask{128,256,512}", emitSignsToMask);
  table.add("cvtmask2{b,w,d,q}{128,256,512}", emitMaskToLanes);

  addMasked("load{aps,apd,ups,upd,ss,sd,sh,sbf16,dquqi,dquhi,dqusi,dqudi}",
            emitMaskedRead, "masked.load");
  addMasked("movdqa{32,64}load", emitMaskedRead, "masked.load");
  addMasked("store{aps,apd,ups,upd,ss,sd,sh,sbf16,dquqi,dquhi,dqusi,dqudi}",
            emitMaskedStore, "masked.store");
  addMasked("movdqa{32,64}store", emitMaskedStore, "masked.store");
  addMasked("expandload{qi,hi,si,di,sf,df}", emitMaskedRead,
            "masked.expandload");
  addMasked("compressstore{qi,hi,si,di,sf,df}", emitMaskedStore,
            "masked.compressstore");
  addMasked("expand{qi,hi,si,di,sf,df}", emitMaskedRead,
            "x86.avx512.mask.expand");
  addMasked("compress{qi,hi,si,di,sf,df}", emitMaskedRead,
            "x86.avx512.mask.compress");
  table.add("{gather,gather3,scatter}{d,s}iv{2,4,8,16}{si,di,sf,df}",
            emitGatherOrScatter);

  addMasked("pternlog{d,q}", emitTernaryLogic, "x86.avx512.pternlog");
  table.add("sqrt{ps,pd}512", emitSqrt, "x86.avx512.sqrt");
  table.add("sqrtss_round_mask", emitAsTargetIntrinsic,
            "x86.avx512.mask.sqrt.ss");
  table.add("sqrtsd_round_mask", emitAsTargetIntrinsic,
            "x86.avx512.mask.sqrt.sd");
  table.add("vfm{add,sub}{ps,pd}512_mask{,z,3}", emitFMA, "x86.avx512.vfmadd");
  table.add("vfm{addsub,subadd}{ps,pd}512_mask{,z,3}", emitFMA,
            "x86.avx512.vfmaddsub");
  table.add("vfm{add,sub}ss3_mask{,z,3}", emitScalarFMA,
            "x86.avx512.vfmadd.f32");
  table.add("vfm{add,sub}sd3_mask{,z,3}", emitScalarFMA,
            "x86.avx512.vfmadd.f64");
  table.add("cvt{dq2ps,qq2ps,qq2pd}512_mask vcvt{w,dq,qq}2ph512_mask",
            emitIntToFloat<true>, "x86.avx512.sitofp.round");
  table.add("cvtu{dq2ps,qq2ps,qq2pd}512_mask vcvtu{w,dq,qq}2ph512_mask",
            emitIntToFloat<false>, "x86.avx512.uitofp.round");
  table.add("pmov{db,dw,qd,qw,wb}512_mask", emitTruncate);
  table.add("vcvtph2ps{,256,512}_mask", emitHalfToFloat,
            "x86.avx512.mask.vcvtph2ps.512");

  using Flags = cir::FastMathFlags;
  table.add("reduce_fadd_{ph,ps,pd}{128,256,512}",
            emitReduction<Flags::reassoc>, "vector.reduce.fadd");
  table.add("reduce_fmul_{ph,ps,pd}{128,256,512}",
            emitReduction<Flags::reassoc>, "vector.reduce.fmul");
  table.add("reduce_fmax_{ph,ps,pd}{128,256,512}", emitReduction<Flags::nnan>,
            "vector.reduce.fmax");
  table.add("reduce_fmin_{ph,ps,pd}{128,256,512}", emitReduction<Flags::nnan>,
            "vector.reduce.fmin");
}
