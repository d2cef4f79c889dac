//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins that talk to the optimiser, stop the program, or look at its
// frames.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Checks/Checks.h"
#include "Expr/Expressions.h"
#include "Function/Annotations.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Hints
//===----------------------------------------------------------------------===//

/// Emits the arguments, and returns the first.
static Value emitFirst(BuiltinCall &call) { return call.getArgs().front(); }

static Value emitNothing(BuiltinCall &call) {
  return call.type ? call.builder.getZero(call.type) : Value();
}

static Value emitExpect(BuiltinCall &call) {
  Value value = call[0], expected = call[1];
  if (!call.f.module.optimizes())
    return value;
  auto op = call.builder.createBinary<cir::ExpectOp>(value, expected);
  if (llvm::APFloat probability(0.0);
      call.size() > 2 &&
      call.e->getArg(2)->EvaluateAsFloat(probability, call.f.ast))
    op.setProbAttr(call.builder.getF64FloatAttr(probability.convertToDouble()));
  return op;
}

static Value emitAssume(BuiltinCall &call) {
  const Expr *condition = call.e->getArg(0);
  if (condition->HasSideEffects(call.f.ast))
    return {};
  Value truth = emitCondition(call.f, condition);
  checkBuiltinOperand(call.f, BuiltinOperand::Assumption, condition, truth);
  call.builder.make<cir::AssumeOp>({}, truth);
  return {};
}

static Value emitAssumeAligned(BuiltinCall &call) {
  llvm::SmallVector<Value, 2> operands = {call[0]};
  if (call.size() > 2)
    operands.push_back(call[2]);
  if (call.f.sanitizers.has(SanitizerKind::Alignment))
    checkAssumedAlignment(
        call.f, call.e->getArg(0),
        call.e->getArg(0)->IgnoreImpCasts()->getType().getUnqualifiedType(), {},
        call[0], call.f.getSize(call.getConstant(1)),
        call.size() > 2 ? call[2] : Value());
  auto op =
      call.builder.make<cir::AssumeAlignedOp>(call[0].getType(), operands);
  op.setAlignmentAttr(
      call.builder.getAlignAttr(llvm::Align(call.getConstant(1))));
  return op;
}

/// The AST could not tell, but the optimiser may.
static Value emitIsConstant(BuiltinCall &call) {
  const Expr *arg = call.e->getArg(0);
  QualType type = arg->getType();
  if (!(type->isRealType() || type->isPointerType()) ||
      arg->HasSideEffects(call.f.ast))
    return call.builder.getBool(false);
  Value value = arg->isGLValue() ? load(call.f, emitPlace(call.f, arg))
                                 : emitValue(call.f, arg);
  return call.builder.make<cir::IsConstantOp>(call.builder.boolType, value);
}

static Value emitNondeterministic(BuiltinCall &call) {
  return call.builder.createUnary<cir::FreezeOp>(
      call.builder.getPoison(call.type));
}

static Value emitAnnotation(BuiltinCall &call) {
  const auto *text = cast<StringLiteral>(call.e->getArg(1)->IgnoreParenCasts());
  return annotateInteger(call.f, call[0], text->getString(),
                         call.e->getExprLoc());
}

//===----------------------------------------------------------------------===//
// Stops and jumps
//===----------------------------------------------------------------------===//

static Value emitUnreachable(BuiltinCall &call) {
  checkUnreachable(call.f, call.e->getExprLoc());
  call.builder.make<cir::UnreachableOp>();
  return {};
}

static Value emitTrapCall(BuiltinCall &call) {
  auto op = call.builder.createIntrinsic(call.intrinsic, {}, {});
  llvm::StringRef handler = call.f.module.opts.TrapFuncName;
  if (!handler.empty())
    call.f.module.addLLVMAttr(op, "trap-func-name",
                              call.builder.getStringAttr(handler));
  return {};
}

static Value emitTrap(BuiltinCall &call) {
  if (!call.f.module.opts.TrapFuncName.empty())
    return emitTrapCall(call);
  call.builder.make<cir::TrapOp>();
  return {};
}

/// The library's `setjmp` and `longjmp` share these two names.
static Value emitSetjmp(BuiltinCall &call) {
  if (call.id == Builtin::BI__builtin_setjmp)
    return call.builder.make<cir::EhSetjmpOp>(call.type, call[0]);
  return call.callLibrary();
}

static Value emitLongjmp(BuiltinCall &call) {
  if (call.id != Builtin::BI__builtin_longjmp)
    return call.callLibrary();
  call.builder.make<cir::EhLongjmpOp>({}, call[0]);
  return emitUnreachable(call);
}

/// Microsoft's library wants a second argument that its header does not name.
static Value emitUnderscoreSetjmp(BuiltinCall &call) {
  return call.f.module.target.getTriple().isOSMSVCRT() && call.size() == 1
             ? call.unsupported()
             : call.callLibrary();
}

static Value emitEHReturn(BuiltinCall &call) {
  bool isWide = mlir::cast<cir::IntType>(call[0].getType()).getWidth() == 64;
  call.intrinsic = isWide ? "eh.return.i64" : "eh.return.i32";
  emitAsIntrinsic(call);
  return emitUnreachable(call);
}

//===----------------------------------------------------------------------===//
// Frames
//===----------------------------------------------------------------------===//

template <typename OpT> static Value emitFrameQuery(BuiltinCall &call) {
  Builder &builder = call.builder;
  return builder.make<OpT>(
      builder.voidPtrType,
      builder.getInt(call.f.module.types.getInt(32, false),
                     call.size() ? call.getConstant(0) : 0));
}

static Value emitCanonicalFrame(BuiltinCall &call) {
  Value offset = call.builder.getZero(call.f.module.types.getInt(32, true));
  return call.builder.createIntrinsic("eh.dwarf.cfa", call.type, offset)
      .getResult();
}

/// Only SPARC keeps a return address that is not the next instruction's.
static Value emitReturnAddressCast(BuiltinCall &call) {
  return call.f.module.target.getTriple().isSPARC() ? call.unsupported()
                                                    : call[0];
}

/// MIPS extends the sign of an address.
static Value emitExtendPointer(BuiltinCall &call) {
  TypeGen &types = call.f.module.types;
  return convert(call.f, call[0],
                 call.f.module.target.getTriple().isMIPS() ? types.ptrDiffType
                                                           : types.sizeType);
}

/// Emits the number that DWARF gives the stack pointer.
static Value emitStackPointerColumn(BuiltinCall &call) {
  const llvm::Triple &triple = call.f.module.target.getTriple();
  int column = triple.getArch() == llvm::Triple::x86_64 ? 7
               : triple.isX86()                     ? 4 + triple.isOSDarwin()
               : triple.isAArch64()                 ? 31
               : triple.isARM() || triple.isThumb() ? 13
               : triple.isPPC()                     ? 1
               : triple.isMIPS()                    ? 29
                                                    : -1;
  return column < 0 ? call.unsupported()
                    : call.builder.getInt(call.type, column);
}

void CIRGen::addControlBuiltins(BuiltinTable &table) {
  table.add("expect{,_with_probability}", emitExpect);
  table.add("assume __assume", emitAssume);
  table.add("assume_aligned", emitAssumeAligned);
  table.add("unpredictable launder assume_{dereferenceable,separate_storage}",
            emitFirst);
  table.add("constant_p", emitIsConstant);
  table.add("nondeterministic_value", emitNondeterministic);
  table.add("annotation", emitAnnotation);
  table.add("__noop __warn_memset_zero_len", emitNothing);

  table.add("unreachable", emitUnreachable);
  table.add("trap verbose_trap", emitTrap, "trap");
  table.add("debugtrap __debugbreak", emitTrapCall, "debugtrap");
  table.add("setjmp", emitSetjmp);
  table.add("longjmp", emitLongjmp);
  table.add("_setjmp{,ex}", emitUnderscoreSetjmp);
  table.add("eh_return", emitEHReturn);
  table.add("unwind_init", emitAsIntrinsic, "eh.unwind.init");

  table.add("return_address _ReturnAddress", emitFrameQuery<cir::ReturnAddrOp>);
  table.add("frame_address", emitFrameQuery<cir::FrameAddrOp>);
  table.add("{extract,frob}_return_addr", emitReturnAddressCast);
  table.add("extend_pointer", emitExtendPointer);
  table.add("dwarf_cfa", emitCanonicalFrame);
  table.add("dwarf_sp_column", emitStackPointerColumn);
  table.add("stack_address", emitAsIntrinsic, "stackaddress");
  table.add("thread_pointer", emitAsIntrinsic, "thread.pointer");
  table.add("readcyclecounter", emitAsIntrinsic, "readcyclecounter");
  table.add("readsteadycounter", emitAsIntrinsic, "readsteadycounter");
}
