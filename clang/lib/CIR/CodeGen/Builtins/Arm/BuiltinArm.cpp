//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Arm's builtins other than NEON's: those behind <arm_acle.h>, and the
// exclusive accesses. One that LLVM maps to an intrinsic needs no row.
//
//===----------------------------------------------------------------------===//

#include "BuiltinArm.h"
#include "Expr/Expressions.h"
#include "Neon.h"

using namespace clang;
using namespace clang::CIRGen;

static bool isAArch64(const BuiltinCall &call) {
  return call.f.module.target.getTriple().isAArch64();
}

static cir::IntType getUnsigned(BuiltinCall &call, unsigned width) {
  return call.f.module.types.getInt(width, /*isSigned=*/false);
}

/// Returns the integer that fills a general register.
static cir::IntType getWordType(BuiltinCall &call) {
  return getUnsigned(call, isAArch64(call) ? 64 : 32);
}

/// Returns the low and the high half of an integer.
static std::pair<Value, Value> split(BuiltinCall &call, Value whole) {
  Builder &builder = call.builder;
  unsigned width = getWidth(whole.getType()) / 2;
  Value low = builder.createIntCast(whole, getUnsigned(call, width));
  Value high = builder.createShift(/*left=*/false, whole,
                                   builder.getInt(whole.getType(), width));
  return {low, builder.createIntCast(high, low.getType())};
}

static Value join(BuiltinCall &call, Value low, Value high) {
  Builder &builder = call.builder;
  unsigned width = getWidth(low.getType());
  auto extend = [&](Value half) {
    return builder.createIntCast(
        builder.createIntCast(half, getUnsigned(call, width)),
        getUnsigned(call, 2 * width));
  };
  high = extend(high);
  high = builder.createShift(/*left=*/true, high,
                             builder.getInt(high.getType(), width));
  return builder.createBinary<cir::OrOp>(high, extend(low));
}

/// Has the arguments from \p first on emitted as constants, which is how the
/// instruction holds them. Reports one that is none.
static bool requireConstants(BuiltinCall &call, unsigned first) {
  for (unsigned index : llvm::seq(first, call.size())) {
    if (!foldInteger(call.f, call.e->getArg(index))) {
      call.f.unsupported(call.e, "an operand of '" + call.callee->getName() +
                                     "' that is no constant");
      return false;
    }
    call.constantArgs |= 1U << index;
  }
  return true;
}

/// Calls the row's intrinsic, whose operands are constants from \p first on.
template <unsigned first> static Value emitWithConstants(BuiltinCall &call) {
  return requireConstants(call, first) ? emitAsTargetIntrinsic(call) : Value();
}

//===----------------------------------------------------------------------===//
// Hints
//===----------------------------------------------------------------------===//

static Value emitHint(BuiltinCall &call) {
  static constexpr llvm::StringLiteral hints[] = {"nop", "yield", "wfe",
                                                  "wfi", "sev",   "sevl"};
  const auto *hint = llvm::find(hints, call.getName().rsplit('_').second);
  return callTargetIntrinsic(
      call, call.intrinsic,
      call.builder.getInt(getUnsigned(call, 32), hint - hints));
}

/// The arguments say whether it is for writing, and whether it is for data.
static Value emitArm32Prefetch(BuiltinCall &call) {
  if (!requireConstants(call, 1))
    return {};
  llvm::SmallVector<Value> args = call.getArgs();
  args.insert(args.begin() + 2, call.builder.getInt(getUnsigned(call, 32), 3));
  call.builder.createIntrinsic("prefetch", {}, args);
  return {};
}

static Value emitRangePrefetch(BuiltinCall &call) {
  call.constantArgs = 0b110;
  return emitAsTargetIntrinsic(call);
}

/// Packs a length, a count, a stride and a distance of reuse as RPRFM has them.
static Value emitUnpackedRangePrefetch(BuiltinCall &call) {
  if (!requireConstants(call, 1))
    return {};
  auto field = [](uint64_t value, unsigned width, unsigned start) {
    return (value & llvm::maskTrailingOnes<uint64_t>(width)) << start;
  };
  // The distance is 2^(30 - reuse) bytes or less, or unknown if that is 0.
  uint64_t distance = call.getConstant(6);
  unsigned reuse =
      distance ? 30 - std::clamp(llvm::Log2_64_Ceil(distance), 15U, 30U) : 0;
  uint64_t range = field(call.getConstant(3), 22, 0) |
                   field(call.getConstant(4) - 1, 16, 22) |
                   field(call.getConstant(5), 22, 38) | field(reuse, 4, 60);
  return callTargetIntrinsic(
      call, call.intrinsic,
      {call[0], call[1], call[2],
       call.builder.getInt(getUnsigned(call, 64), range)});
}

//===----------------------------------------------------------------------===//
// Registers
//===----------------------------------------------------------------------===//

/// Calls an intrinsic on the register that the first argument names.
static Value accessRegister(BuiltinCall &call, llvm::StringRef intrinsic,
                            mlir::Type result, mlir::ValueRange operands) {
  const auto *name =
      dyn_cast<StringLiteral>(call.e->getArg(0)->IgnoreParenCasts());
  if (!name || !name->isOrdinary())
    return call.f.unsupported(call.e, "a register name that is no literal");
  auto op = call.builder.createIntrinsic(intrinsic, result, operands);
  op->setDiscardableAttr(
      "cir.metadata_operand",
      call.f.module.getNode(call.builder.getStringAttr(name->getString())));
  return op.getResult();
}

/// Returns the type of the register that holds a value of \p type.
static mlir::Type getRegisterType(BuiltinCall &call, QualType type) {
  return getUnsigned(call, std::max<unsigned>(call.f.ast.getTypeSize(type),
                                              getWordType(call).getWidth()));
}

static Value emitReadRegister(BuiltinCall &call) {
  return accessRegister(call, "read_volatile_register",
                        getRegisterType(call, call.e->getType()), {});
}

static Value emitWriteRegister(BuiltinCall &call) {
  const Expr *arg = call.e->getArg(1);
  mlir::Type type = getRegisterType(call, arg->getType());
  // A field of the processor's state takes only a constant.
  std::optional<llvm::APSInt> constant;
  if (arg->getType()->isIntegerType() && getWidth(type) <= 64)
    constant = foldInteger(call.f, arg);
  return accessRegister(
      call, "write_register", {},
      constant ? call.builder.getInt(type, constant->getZExtValue())
               : convert(call.f, emitValue(call.f, arg), type));
}

static Value emitMoveToCoprocessor(BuiltinCall &call) {
  auto [low, high] = split(call, call[2]);
  return callTargetIntrinsic(call, call.intrinsic,
                             {call[0], call[1], low, high, call[3]});
}

static Value emitMoveFromCoprocessor(BuiltinCall &call) {
  Value pair = emitAsTargetIntrinsic(call);
  Value low = extractMember(call.builder, pair, 0);
  return join(call, low, extractMember(call.builder, pair, 1));
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// Returns the address of an exclusive access, as that of an integer.
static Address getExclusiveAddress(BuiltinCall &call, unsigned index) {
  QualType type = call.e->getArg(index)->getType()->getPointeeType();
  return call.builder.retype(call.getAddress(index),
                             getUnsigned(call, call.f.ast.getTypeSize(type)));
}

/// The row names the intrinsic for one register, and then that for two. The
/// first of two goes with the lower address.
static Value emitLoadExclusive(BuiltinCall &call) {
  Builder &builder = call.builder;
  auto [single, pair] = call.intrinsic.split(' ');
  Address address = getExclusiveAddress(call, 0);
  mlir::Type type = address.getElementType(), word = getWordType(call);
  Value bits;
  if (getWidth(type) > getWidth(word)) {
    Value words = callTargetIntrinsic(call, pair, address.pointer);
    bool isBigEndian = call.f.module.target.isBigEndian();
    Value low = extractMember(builder, words, isBigEndian);
    bits = join(call, low, extractMember(builder, words, !isBigEndian));
  } else {
    bits = builder.createIntCast(
        builder.createIntrinsic(single, word, address.pointer).getResult(),
        type);
  }
  return cir::isFloat(call.type) ? builder.createBitcast(bits, call.type)
                                 : bits;
}

static Value emitStoreExclusive(BuiltinCall &call) {
  Builder &builder = call.builder;
  auto [single, pair] = call.intrinsic.split(' ');
  Address address = getExclusiveAddress(call, 1);
  mlir::Type type = address.getElementType(), word = getWordType(call);
  Value bits = cir::isFloat(call[0].getType())
                   ? builder.createBitcast(call[0], type)
                   : convert(call.f, call[0], type);
  if (getWidth(type) <= getWidth(word))
    return builder
        .createIntrinsic(single, call.type,
                         {builder.createIntCast(bits, word), address.pointer})
        .getResult();
  auto [first, second] = split(call, bits);
  if (call.f.module.target.isBigEndian())
    std::swap(first, second);
  return callTargetIntrinsic(call, pair, {first, second, address.pointer});
}

/// The pointer gives both the tag and the address.
static Value emitTagAccess(BuiltinCall &call) {
  return callTargetIntrinsic(call, call.intrinsic, {call[0], call[0]});
}

/// Returns one of the eight words that the second argument points to.
static Address getWordOfBlock(BuiltinCall &call, unsigned index) {
  Address block = call.builder.retype(call.getAddress(1), getWordType(call));
  cir::PtrStrideOp word = call.builder.createStride(
      block.pointer, call.builder.getInt(getWordType(call), index));
  word.setWraps(true);
  return {word, llvm::commonAlignment(block.align, 8 * index)};
}

static Value emitLoadBlock(BuiltinCall &call) {
  Value words = callTargetIntrinsic(call, call.intrinsic, call.getArgs()[0]);
  for (unsigned index : llvm::seq(8U)) {
    Value word = extractMember(call.builder, words, index);
    call.builder.createStore(word, getWordOfBlock(call, index));
  }
  return {};
}

static Value emitStoreBlock(BuiltinCall &call) {
  llvm::SmallVector<Value, 9> operands = {call[0]};
  for (unsigned index : llvm::seq(8U))
    operands.push_back(call.builder.createLoad(getWordOfBlock(call, index)));
  return callTargetIntrinsic(call, call.intrinsic, operands);
}

//===----------------------------------------------------------------------===//
// Numbers
//===----------------------------------------------------------------------===//

/// 32-bit Arm takes a doubleword as two words, the low one first.
static Value emitCRCOfWords(BuiltinCall &call) {
  auto [low, high] = split(call, call[1]);
  return callTargetIntrinsic(
      call, call.intrinsic,
      {callTargetIntrinsic(call, call.intrinsic, {call[0], low}), high});
}

/// Stores the number, and returns whether there was none.
static Value emitRandom(BuiltinCall &call) {
  Address dest = call.getAddress(0);
  // A member that is a bool would be a byte.
  mlir::Type type =
      getTupleType(call.builder, {getUnsigned(call, 64), getUnsigned(call, 1)});
  Value pair =
      call.builder.createIntrinsic(call.intrinsic, type, {}).getResult();
  call.builder.createStore(extractMember(call.builder, pair, 0), dest);
  return extractMember(call.builder, pair, 1);
}

//===----------------------------------------------------------------------===//
// Tables
//===----------------------------------------------------------------------===//

static BuiltinTable getCommonBuiltins() {
  BuiltinTable table;
  table.add("arm_clz{,64}", emitAsUnary<cir::BitClzOp>);
  table.add("arm_rbit{,64}", emitAsUnary<cir::BitReverseOp>);
  table.add("arm_rsr{,64,128,p}", emitReadRegister);
  table.add("arm_wsr{,64,128,p}", emitWriteRegister);
  return table;
}

static constexpr llvm::StringLiteral hintNames =
    "{arm_,__}{nop,yield,wfe,wfi,sev,sevl}";

/// Adds the builtins that are named as the last part of their intrinsic.
static void addByIntrinsic(BuiltinTable &table, BuiltinTable::Handler emit,
                           std::initializer_list<llvm::StringRef> intrinsics) {
  for (llvm::StringRef intrinsic : intrinsics)
    table.add("{arm_,__}" + intrinsic.rsplit('.').second, emit, intrinsic);
}

static BuiltinTable getAArch64Builtins() {
  BuiltinTable table = getCommonBuiltins();
  table.add(hintNames, emitHint, "aarch64.hint");
  addByIntrinsic(table, emitWithConstants<0>,
                 {"aarch64.dmb", "aarch64.dsb", "aarch64.isb"});
  addByIntrinsic(table, emitWithConstants<1>,
                 {"aarch64.prefetch", "aarch64.addg"});
  addByIntrinsic(table, emitAsTargetIntrinsic,
                 {"aarch64.cls", "aarch64.cls64", "aarch64.clrex",
                  "aarch64.crc32b", "aarch64.crc32h", "aarch64.crc32w",
                  "aarch64.crc32cb", "aarch64.crc32ch", "aarch64.crc32cw",
                  "aarch64.irg", "aarch64.gmi", "aarch64.subp"});
  table.add("arm_crc32d", emitAsTargetIntrinsic, "aarch64.crc32x");
  table.add("arm_crc32cd", emitAsTargetIntrinsic, "aarch64.crc32cx");
  table.add("arm_jcvt", emitAsTargetIntrinsic, "aarch64.fjcvtzs");
  table.add("arm_mops_memset_tag", emitAsTargetIntrinsic,
            "aarch64.mops.memset.tag");
  table.add("arm_rint32x{,f}", emitAsIntrinsic, "aarch64.frint32x");
  table.add("arm_rint32z{,f}", emitAsIntrinsic, "aarch64.frint32z");
  table.add("arm_rint64x{,f}", emitAsIntrinsic, "aarch64.frint64x");
  table.add("arm_rint64z{,f}", emitAsIntrinsic, "aarch64.frint64z");
  addByIntrinsic(table, emitRandom, {"aarch64.rndr", "aarch64.rndrrs"});

  table.add("arm_range_prefetch", emitRangePrefetch, "aarch64.range.prefetch");
  table.add("arm_range_prefetch_x", emitUnpackedRangePrefetch,
            "aarch64.range.prefetch");
  addByIntrinsic(table, emitTagAccess, {"aarch64.ldg", "aarch64.stg"});
  table.add("arm_ld64b", emitLoadBlock, "aarch64.ld64b");
  addByIntrinsic(table, emitStoreBlock,
                 {"aarch64.st64b", "aarch64.st64bv", "aarch64.st64bv0"});
  table.add("arm_ldrex", emitLoadExclusive, "aarch64.ldxr aarch64.ldxp");
  table.add("arm_ldaex", emitLoadExclusive, "aarch64.ldaxr aarch64.ldaxp");
  table.add("arm_strex", emitStoreExclusive, "aarch64.stxr aarch64.stxp");
  table.add("arm_stlex", emitStoreExclusive, "aarch64.stlxr aarch64.stlxp");
  return table;
}

static BuiltinTable getArm32Builtins() {
  BuiltinTable table = getCommonBuiltins();
  table.add(hintNames, emitHint, "arm.hint");
  addByIntrinsic(table, emitWithConstants<0>,
                 {"arm.dmb", "arm.dsb", "arm.isb", "arm.dbg"});
  addByIntrinsic(table, emitWithConstants<1>,
                 {"arm.ssat", "arm.usat", "arm.ssat16", "arm.usat16"});
  addByIntrinsic(table, emitAsTargetIntrinsic,
                 {"arm.cls", "arm.cls64", "arm.clrex", "arm.crc32b",
                  "arm.crc32h", "arm.crc32w", "arm.crc32cb", "arm.crc32ch",
                  "arm.crc32cw"});
  table.add("arm_crc32d", emitCRCOfWords, "arm.crc32w");
  table.add("arm_crc32cd", emitCRCOfWords, "arm.crc32cw");
  addByIntrinsic(table, emitMoveToCoprocessor, {"arm.mcrr", "arm.mcrr2"});
  addByIntrinsic(table, emitMoveFromCoprocessor, {"arm.mrrc", "arm.mrrc2"});

  table.add("arm_prefetch", emitArm32Prefetch);
  table.add("arm_ldrex{,d}", emitLoadExclusive, "arm.ldrex arm.ldrexd");
  table.add("arm_ldaex", emitLoadExclusive, "arm.ldaex arm.ldaexd");
  table.add("arm_strex{,d}", emitStoreExclusive, "arm.strex arm.strexd");
  table.add("arm_stlex", emitStoreExclusive, "arm.stlex arm.stlexd");
  return table;
}

BuiltinTable::Row CIRGen::findArmRow(const BuiltinCall &call) {
  if (call.getName().starts_with("neon_"))
    return findNeonRow(call);
  static const BuiltinTable aarch64 = getAArch64Builtins(),
                            arm32 = getArm32Builtins();
  return (isAArch64(call) ? aarch64 : arm32).lookup(call.getName());
}
