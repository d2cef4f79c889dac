//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The x86 builtins that move lanes as an immediate says. They become shuffles,
// which the optimiser can see through.
//
// A *block* is 128 bits of a vector. Most instructions treat each block alike.
//
//===----------------------------------------------------------------------===//

#include "Builtins/BuiltinTargets.h"

using namespace clang;
using namespace clang::CIRGen;

static constexpr unsigned blockBits = 128, blockBytes = blockBits / 8;

static unsigned getBlockLanes(Value vector) {
  return blockBits / getWidth(cir::getScalarType(vector.getType()));
}

/// Returns field \p index of an 8-bit immediate whose fields each pick one of
/// \p choices. The fields repeat when they run out.
static unsigned getField(unsigned immediate, unsigned index, unsigned choices) {
  return (immediate >> (index * llvm::Log2_32(choices) % 8)) % choices;
}

static unsigned getImmediate(BuiltinCall &call) {
  return call.getConstant(call.size() - 1) & 0xFF;
}

//===----------------------------------------------------------------------===//
// Lanes
//===----------------------------------------------------------------------===//

static Value emitExtractLane(BuiltinCall &call) {
  return createExtract(call.builder, call[0],
                       getImmediate(call) % getLanes(call[0]));
}

static Value emitInsertLane(BuiltinCall &call) {
  return createInsert(call.builder, call[0],
                      getImmediate(call) % getLanes(call[0]), call[1]);
}

static Value emitBlend(BuiltinCall &call) {
  unsigned lanes = getLanes(call[0]), immediate = getImmediate(call);
  return createShuffle(call.builder, call[0], call[1], lanes, [&](unsigned i) {
    return i + lanes * getField(immediate, i, 2);
  });
}

/// Each lane picks one from its own group. With two vectors, the upper half of
/// a group picks from the second.
static Value permuteGroups(BuiltinCall &call, unsigned group) {
  Value first = call[0], second = call[call.size() - 2];
  unsigned lanes = getLanes(first), immediate = getImmediate(call);
  return createShuffle(call.builder, first, second, lanes, [&](unsigned i) {
    bool isUpper = call.size() > 2 && i % group >= group / 2;
    return (isUpper ? lanes : 0) + i - i % group +
           getField(immediate, i, group);
  });
}

static Value emitPermuteInBlocks(BuiltinCall &call) {
  return permuteGroups(call, getBlockLanes(call[0]));
}

static Value emitPermuteInFours(BuiltinCall &call) {
  return permuteGroups(call, 4);
}

/// Permutes the four words of one half of each block.
template <unsigned half> static Value emitPermuteWords(BuiltinCall &call) {
  Value words = call[0];
  unsigned immediate = getImmediate(call);
  return createShuffle(
      call.builder, words, words, getLanes(words), [&](unsigned i) {
        return i / 4 % 2 == half ? i - i % 4 + getField(immediate, i, 4) : i;
      });
}

static Value emitAlignLanes(BuiltinCall &call) {
  unsigned lanes = getLanes(call[0]), shift = getImmediate(call) % lanes;
  return createShuffle(call.builder, call[1], call[0], lanes,
                       [&](unsigned i) { return i + shift; });
}

//===----------------------------------------------------------------------===//
// Bytes
//===----------------------------------------------------------------------===//

/// Joins each block of \p high to that of \p low, and shifts the pair right.
/// Null stands for zeros.
static Value shiftBlocks(BuiltinCall &call, Value high, Value low,
                         unsigned shift) {
  Builder &builder = call.builder;
  if (shift > blockBytes)
    return shiftBlocks(call, {}, high, shift - blockBytes);
  unsigned lanes = getWidth(call.type) / 8;
  mlir::Type type = cir::VectorType::get(builder.byteType, lanes);
  auto getBytes = [&](Value value) {
    return value ? builder.createBitcast(value, type) : builder.getZero(type);
  };
  Value first = getBytes(low);
  return createShuffle(builder, first, getBytes(high), lanes, [&](unsigned i) {
    bool isHigh = i % blockBytes + shift >= blockBytes;
    return i + shift + (isHigh ? lanes - blockBytes : 0);
  });
}

static Value emitAlignBytes(BuiltinCall &call) {
  return shiftBlocks(call, call[0], call[1], getImmediate(call));
}

static Value emitShiftBytesRight(BuiltinCall &call) {
  return shiftBlocks(call, {}, call[0], getImmediate(call));
}

static Value emitShiftBytesLeft(BuiltinCall &call) {
  return shiftBlocks(call, call[0], {},
                     blockBytes - std::min(getImmediate(call), blockBytes));
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

/// Further arguments are the other lanes and a mask.
static Value emitExtractPart(BuiltinCall &call) {
  Value whole = call[0];
  unsigned lanes = mlir::cast<cir::VectorType>(call.type).getSize();
  unsigned start = call.getConstant(1) * lanes % getLanes(whole);
  Value part = createShuffle(call.builder, whole, whole, lanes,
                             [&](unsigned i) { return start + i; });
  return call.size() > 2
             ? createMaskedSelect(call.builder, call[3], part, call[2])
             : part;
}

static Value emitInsertPart(BuiltinCall &call) {
  Value whole = call[0], part = call[1];
  unsigned lanes = getLanes(whole), partLanes = getLanes(part);
  unsigned position = getImmediate(call) % (lanes / partLanes);
  Value repeated = createShuffle(call.builder, part, part, lanes,
                                 [&](unsigned i) { return i % partLanes; });
  return createShuffle(call.builder, whole, repeated, lanes, [&](unsigned i) {
    return i / partLanes == position ? lanes + i : i;
  });
}

/// Four bits for each block of the result pick one of the four, or zeros.
static Value emitPermuteTwoBlocks(BuiltinCall &call) {
  llvm::SmallVector<Value> args = call.getArgs();
  unsigned immediate = getImmediate(call), block = getBlockLanes(args[0]);
  auto getSource = [&](unsigned half) {
    unsigned control = getField(immediate, half, 16);
    return control & 8 ? call.builder.getZero(args[0].getType())
                       : args[control >> 1 & 1];
  };
  Value lower = getSource(0);
  return createShuffle(
      call.builder, lower, getSource(1), 2 * block, [&](unsigned i) {
        unsigned half = i / block;
        return (2 * half + getField(immediate, half, 16) % 2) * block +
               i % block;
      });
}

/// The lower blocks of the result pick from one vector, the upper from another.
static Value emitShuffleBlocks(BuiltinCall &call) {
  unsigned lanes = getLanes(call[0]), block = getBlockLanes(call[0]);
  unsigned immediate = getImmediate(call);
  return createShuffle(call.builder, call[0], call[1], lanes, [&](unsigned i) {
    return (i >= lanes / 2 ? lanes : 0) +
           getField(immediate, i / block, lanes / block) * block + i % block;
  });
}

void CIRGen::addX86ShuffleBuiltins(BuiltinTable &table) {
  table.add("vec_ext_v{2di,4di,4si,8si,4hi,8hi,16hi,16qi,32qi,4sf}",
            emitExtractLane);
  table.add("vec_set_v{2di,4di,4si,8si,4hi,8hi,16hi,16qi,32qi}",
            emitInsertLane);
  table.add("blend{ps,pd}{,256} pblend{w,d}{128,256}", emitBlend);
  table.add("{pshufd,vpermilps,vpermilpd,shufps,shufpd}{,256,512}",
            emitPermuteInBlocks);
  table.add("perm{df,di}{256,512}", emitPermuteInFours);
  table.add("pshuflw{,256,512}", emitPermuteWords<0>);
  table.add("pshufhw{,256,512}", emitPermuteWords<1>);
  table.add("align{d,q}{128,256,512}", emitAlignLanes);

  table.add("palignr{128,256,512}", emitAlignBytes);
  table.add("psrldqi{128,256,512}_byteshift", emitShiftBytesRight);
  table.add("pslldqi{128,256,512}_byteshift", emitShiftBytesLeft);

  table.add("vextractf128_{ps,pd,si}256 extract128i256 "
            "extract{f,i}{32x4,32x4_256,32x8,64x2_256,64x2_512,64x4}_mask",
            emitExtractPart);
  table.add("vinsertf128_{ps,pd,si}256 insert128i256 "
            "insert{f,i}{32x4,32x4_256,32x8,64x2_256,64x2_512,64x4}",
            emitInsertPart);
  table.add("vperm2f128_{ps,pd,si}256 permti256", emitPermuteTwoBlocks);
  table.add("shuf_{f,i}{32x4,64x2}{,_256}", emitShuffleBlocks);
}
