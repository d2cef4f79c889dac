//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the builtins behind `std::coroutine_handle`, and those that Sema puts
// in the calls that it makes for a coroutine.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Expr/Calls.h"

using namespace clang;
using namespace clang::CIRGen;

static Value emitInCoroutine(BuiltinCall &call) {
  if (call.f.awaitingFrame && call.id == Builtin::BI__builtin_coro_frame)
    return call.f.awaitingFrame;
  return call.f.isCoroutine ? emitAsIntrinsic(call) : call.unsupported();
}

/// The coroutine may throw, so the intrinsic is called as a function is.
static Value emitTransfer(BuiltinCall &call) {
  ASTContext &ast = call.f.ast;
  return emitRuntimeCall(call.f, call.intrinsic, ast.VoidTy,
                         Argument{call[0], ast.VoidPtrTy});
}

static Value emitPromise(BuiltinCall &call) {
  if (!call.e->getArg(1)->isIntegerConstantExpr(call.f.ast) ||
      !call.e->getArg(2)->isIntegerConstantExpr(call.f.ast))
    return call.f.unsupported(call.e,
                              "'__builtin_coro_promise' without constants");
  Builder &builder = call.builder;
  return builder
      .createIntrinsic("coro.promise", call.type,
                       {call[0],
                        builder.getInt(call.f.module.types.getInt(32, true),
                                       call.getConstant(1)),
                        builder.getBool(call.getConstant(2))})
      .getResult();
}

void CIRGen::addCoroutineBuiltins(BuiltinTable &table) {
  table.add("coro_frame", emitInCoroutine, "coro.frame");
  table.add("coro_size", emitInCoroutine, "coro.size");
  table.add("coro_align", emitInCoroutine, "coro.align");
  table.add("coro_free", emitInCoroutine, "coro.free");
  table.add("coro_resume", emitTransfer, "llvm.coro.resume");
  table.add("coro_destroy", emitTransfer, "llvm.coro.destroy");
  table.add("coro_done", emitAsIntrinsic, "coro.done");
  table.add("coro_noop", emitAsIntrinsic, "coro.noop");
  table.add("coro_promise", emitPromise);
}
