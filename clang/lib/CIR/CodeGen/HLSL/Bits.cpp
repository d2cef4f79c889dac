//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The intrinsics that count, pack and reinterpret bits.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;

static mlir::Type getResultElement(const BuiltinCall &call) {
  return call.f.getType(shader::Shape::of(call.e->getType()).Element);
}

static Rows emitReinterpret(BuiltinCall &call) {
  Rows low, high;
  for (Number x : call.args[0].rows) {
    if (call.args.size() == 1) {
      low.push_back(x.bitsAs(getResultElement(call)));
      continue;
    }
    auto getWords = [&](unsigned half) {
      return x.map([&](Number lane) {
        return lane.bitsAs(call.f.ast.UnsignedIntTy)[half];
      });
    };
    low.push_back(getWords(0));
    high.push_back(getWords(1));
  }
  if (!high.empty()) {
    storeRows(call.f, low, call.args[1].place);
    storeRows(call.f, high, call.args[2].place);
  }
  return low;
}

static Number emitAsDouble(BuiltinCall &call, const Rows &x) {
  Rows lanes;
  for (unsigned lane : llvm::seq(x[0].size()))
    lanes.push_back(
        Number::join({x[0][lane], x[1][lane]}).bitsAs(call.f.ast.DoubleTy));
  return Number::join(lanes);
}

static Number emitFirstBit(BuiltinCall &call, const Rows &x) {
  llvm::StringRef name = call.name == "firstbitlow" ? "spv.firstbitlow"
                         : x[0].isSigned()          ? "spv.firstbitshigh"
                                                    : "spv.firstbituhigh";
  return {call.f,
          call.f.builder
              .createIntrinsic(name, x[0].withElement(getResultElement(call)),
                               Value(x[0]))
              .getResult()};
}

static Number emitAddUint64(BuiltinCall &call, const Rows &x) {
  if (x[0].size() % 2 != 0)
    return call.fail("'AddUint64' takes 'uint2' or 'uint4'")[0];
  Number sum = x[0] + x[1], carry = (sum < x[0]).to(sum.getElement());
  Rows lanes;
  for (unsigned lane : llvm::seq(sum.size()))
    lanes.push_back(lane % 2 ? sum[lane] + carry[lane - 1] : sum[lane]);
  return Number::join(lanes);
}

/// Returns the four bytes of \p word, each widened by the sign of \p element.
static Number unpack(Number word, mlir::Type element) {
  FunctionGen &f = word.getFunction();
  word = word.to(f.module.types.getInt(32, cir::isSigned(element)));
  Number counts =
      Number::join({word.like(24), word.like(16), word.like(8), word.like(0)});
  return (word << counts >> 24).to(element);
}

static Number emitPack(BuiltinCall &call, const Rows &x) {
  Number bytes = x[0].to(call.f.ast.IntTy);
  bool isSigned = call.name.ends_with("s8");
  if (call.name.contains("clamp"))
    bytes = bytes.call("spv.sclamp", {bytes.like(isSigned ? -128 : 0),
                                      bytes.like(isSigned ? 127 : 255)});
  bytes = (bytes & 0xff).to(call.getType());
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24;
}

/// Sums the differences to the bytes of the reference that are not zero.
static Number emitMaskedSum(BuiltinCall &call, const Rows &x) {
  mlir::Type uint = x[0].getType();
  Number reference = unpack(x[0], uint);
  Rows sums;
  for (unsigned shift : {0, 8, 16, 24}) {
    Number source = unpack(
        shift ? x[1][0] >> shift | x[1][1] << (32 - shift) : x[1][0], uint);
    sums.push_back(
        dot(reference.call("umax", source) - reference.call("umin", source),
            (reference != 0).to(uint)));
  }
  return x[2] + Number::join(sums);
}

void CIRGen::hlsl::addBitOperations(BuiltinTable &table) {
  using Call = BuiltinCall;
  table.add("asfloat asint asuint asfloat16 asint16 asuint16", emitReinterpret);
  table.add("asdouble", emitAsDouble);
  table.add("firstbithigh firstbitlow", emitFirstBit);
  table.add("AddUint64", emitAddUint64);
  table.add("pack_u8 pack_s8 pack_clamp_u8 pack_clamp_s8", emitPack);
  table.add("msad4", emitMaskedSum);
  table.add("countbits", [](Call &call, const Rows &x) {
    return x[0].call("ctpop").to(getResultElement(call));
  });
  table.add("reversebits",
            [](Call &, const Rows &x) { return x[0].call("bitreverse"); });
  table.add("f16tof32", [](Call &call, const Rows &x) {
    mlir::Type pair = getVectorType(getResultElement(call), 2);
    return x[0].map([&](Number lane) {
      return glsl(GLSLstd450UnpackHalf2x16, lane, pair)[0];
    });
  });
  table.add("f32tof16", [](Call &call, const Rows &x) {
    return x[0].map([&](Number lane) {
      return glsl(GLSLstd450PackHalf2x16, Number::join({lane, lane.like(0)}),
                  getResultElement(call));
    });
  });
  table.add("unpack_u8u32 unpack_s8s32 unpack_u8u16 unpack_s8s16",
            [](Call &call, const Rows &x) {
              return unpack(x[0], getResultElement(call));
            });
  table.add("dot4add_i8packed dot4add_u8packed", [](Call &call, const Rows &x) {
    return dot(unpack(x[0], call.getType()), unpack(x[1], call.getType())) +
           x[2];
  });
  table.add("D3DCOLORtoUBYTE4", [](Call &call, const Rows &x) {
    return (x[0].pick({2, 1, 0, 3}) * 255.001953).to(call.f.ast.IntTy);
  });
}
