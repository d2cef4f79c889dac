//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The generic builtins on vectors: reductions, masked accesses, and the
// elementwise operations that have no scalar namesake.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using namespace clang;
using namespace clang::CIRGen;

static bool holdsFloats(Value value) {
  return cir::isFloat(cir::getScalarType(value.getType()));
}

static Value emitAbs(BuiltinCall &call) {
  return holdsFloats(call[0]) ? emitAsUnary<cir::FAbsOp>(call)
                              : emitAsUnary<cir::AbsOp>(call);
}

template <typename IntOpT, typename FloatOpT>
static Value emitExtreme(BuiltinCall &call) {
  return holdsFloats(call[0]) ? emitAsBinary<FloatOpT>(call)
                              : emitAsBinary<IntOpT>(call);
}

/// The row has only the stem of the intrinsic, `min` or `max`.
static Value emitReduceExtreme(BuiltinCall &call) {
  Value vector = call[0];
  const char *sort = holdsFloats(vector)               ? "f"
                     : cir::isSigned(vector.getType()) ? "s"
                                                       : "u";
  return call.builder
      .createIntrinsic(
          (llvm::Twine("vector.reduce.") + sort + call.intrinsic).str(),
          call.type, vector)
      .getResult();
}

//===----------------------------------------------------------------------===//
// Masked accesses, whose first argument is the mask
//===----------------------------------------------------------------------===//

/// The argument at \p fallback, if there is one, fills the other lanes.
static Value createMaskedLoad(BuiltinCall &call, Value source,
                              unsigned fallback) {
  Value others = fallback < call.size() ? call[fallback]
                                        : call.builder.getPoison(call.type);
  return call.builder
      .createIntrinsic(call.intrinsic, call.type, {source, call[0], others})
      .getResult();
}

/// Returns the addresses of the elements of \p array that \p indices pick.
static Value getAddresses(FunctionGen &f, Value array, Value indices) {
  Builder &builder = f.builder;
  TypeGen &types = f.module.types;
  mlir::Type numbers = withElement(indices.getType(), types.ptrDiffType);
  auto splat = [&](Value value) -> Value {
    return builder.make<cir::VecSplatOp>(numbers, value);
  };
  Value base = splat(
      builder.createCast(cir::CastKind::ptr_to_int, array, types.ptrDiffType));
  Value stride = splat(builder.getInt(
      types.ptrDiffType, types.layout.getSize(cir::getPointee(array))));
  Value offsets = builder.createBinary<cir::MulOp>(
      builder.createIntCast(indices, numbers), stride);
  return builder.createCast(cir::CastKind::int_to_ptr,
                            builder.createBinary<cir::AddOp>(base, offsets),
                            withElement(numbers, array.getType()));
}

static Value emitMaskedLoad(BuiltinCall &call) {
  return createMaskedLoad(call, call[1], 2);
}

static Value emitGather(BuiltinCall &call) {
  return createMaskedLoad(call, getAddresses(call.f, call[2], call[1]), 3);
}

static Value emitMaskedStore(BuiltinCall &call) {
  call.builder.createIntrinsic(call.intrinsic, {}, {call[1], call[2], call[0]});
  return {};
}

static Value emitScatter(BuiltinCall &call) {
  call.builder.createIntrinsic(
      call.intrinsic, {},
      {call[2], getAddresses(call.f, call[3], call[1]), call[0]});
  return {};
}

void CIRGen::addVectorBuiltins(BuiltinTable &table) {
  using namespace cir;
  table.add("elementwise_abs", emitAbs);
  table.add("elementwise_max", emitExtreme<MaxOp, FMaxNumOp>);
  table.add("elementwise_min", emitExtreme<MinOp, FMinNumOp>);
  table.add("elementwise_maxnum", emitAsBinary<FMaxNumOp>);
  table.add("elementwise_minnum", emitAsBinary<FMinNumOp>);
  table.add("elementwise_maximum", emitAsBinary<FMaximumOp>);
  table.add("elementwise_minimum", emitAsBinary<FMinimumOp>);
  table.add("elementwise_maximumnum", emitAsIntrinsic, "maximumnum");
  table.add("elementwise_minimumnum", emitAsIntrinsic, "minimumnum");

  table.add("reduce_add", emitAsIntrinsic, "vector.reduce.add");
  table.add("reduce_mul", emitAsIntrinsic, "vector.reduce.mul");
  table.add("reduce_and", emitAsIntrinsic, "vector.reduce.and");
  table.add("reduce_or", emitAsIntrinsic, "vector.reduce.or");
  table.add("reduce_xor", emitAsIntrinsic, "vector.reduce.xor");
  table.add("reduce_maximum", emitAsIntrinsic, "vector.reduce.fmaximum");
  table.add("reduce_minimum", emitAsIntrinsic, "vector.reduce.fminimum");
  table.add("reduce_max", emitReduceExtreme, "max");
  table.add("reduce_min", emitReduceExtreme, "min");

  table.add("masked_load", emitMaskedLoad, "masked.load");
  table.add("masked_expand_load", emitMaskedLoad, "masked.expandload");
  table.add("masked_gather", emitGather, "masked.gather");
  table.add("masked_store", emitMaskedStore, "masked.store");
  table.add("masked_compress_store", emitMaskedStore, "masked.compressstore");
  table.add("masked_scatter", emitScatter, "masked.scatter");
}
