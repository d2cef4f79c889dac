//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lowers throwing and catching to calls of the run-time library. A `cir.try`
// stays, and its handlers use their token only for `cir.eh.header`.
//
//===----------------------------------------------------------------------===//

#include "ABIBuilder.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace cir;
using namespace cir::itanium;
using Exit = ABIBuilder::Exit;

static Value getHeader(ABIBuilder &builder, Value token) {
  return EHHeaderOp::create(builder, builder.voidPtrType, token);
}

static void lowerThrow(ABIBuilder &builder, ThrowOp op) {
  if (!op.getException()) {
    builder.callRuntime("__cxa_rethrow", {}, {}, Exit::Throws);
    return;
  }
  builder.callRuntime("__cxa_throw", {},
                      {op.getException(),
                       builder.getAddress(op.getTypeInfoAttr()),
                       op.getDtor() ? builder.getAddress(op.getDtorAttr())
                                    : builder.getNull(builder.voidPtrType)},
                      Exit::Throws);
}

static void lowerTerminate(ABIBuilder &builder, EHTerminateOp op) {
  Value header = getHeader(builder, op.getToken());
  if (auto terminate = op->getParentOfType<FuncOp>().getTerminate()) {
    builder.callRuntime(*terminate, {}, header, Exit::Never);
    return;
  }
  // The terminate handler can then tell which exception it was.
  builder.callRuntime("__cxa_begin_catch", builder.voidPtrType, header);
  builder.callRuntime("_ZSt9terminatev", {}, {}, Exit::Never);
}

std::optional<Results> itanium::lowerExceptionOp(ABIBuilder &builder,
                                                 mlir::Operation *op) {
  auto getAddress = [&](llvm::StringRef name, Value argument) {
    return Results{builder.bitcast(
        builder.callRuntime(name, builder.voidPtrType, argument),
        op->getResult(0).getType())};
  };
  auto call = [&](llvm::StringRef name, llvm::ArrayRef<Value> args, Exit exit) {
    builder.callRuntime(name, {}, args, exit);
    return Results();
  };
  return llvm::TypeSwitch<mlir::Operation *, std::optional<Results>>(op)
      .Case([&](AllocExceptionOp allocation) {
        auto size = IntType::get(builder.getContext(),
                                 builder.layout.getPointerWidth(), false);
        return getAddress("__cxa_allocate_exception",
                          builder.getInt(size, allocation.getSize()));
      })
      .Case([&](FreeExceptionOp release) {
        return call("__cxa_free_exception", release.getAddr(), Exit::Returns);
      })
      .Case([&](ThrowOp thrown) {
        lowerThrow(builder, thrown);
        return Results();
      })
      .Case([&](BeginCatchOp begin) {
        return getAddress("__cxa_begin_catch",
                          getHeader(builder, begin.getToken()));
      })
      .Case([&](EHObjectOp object) {
        return getAddress("__cxa_get_exception_ptr",
                          getHeader(builder, object.getToken()));
      })
      .Case([&](EndCatchOp end) {
        return call("__cxa_end_catch", {},
                    end.getNothrow() ? Exit::Returns : Exit::ReturnsOrThrows);
      })
      .Case([&](EHTerminateOp terminate) {
        lowerTerminate(builder, terminate);
        return Results();
      })
      .Case([&](EHUnexpectedOp unexpected) {
        return call("__cxa_call_unexpected",
                    getHeader(builder, unexpected.getToken()), Exit::Throws);
      })
      .Default(std::nullopt);
}
