//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The checks of what a function promises and of what it asks of its callers.
//
//===----------------------------------------------------------------------===//

#include "CheckReport.h"
#include "Checks.h"
#include "Expr/Calls.h"
#include "Sanitizers.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CmpOpKind;

static constexpr Handler unreachable = {"builtin_unreachable", 1,
                                        /*isRevised=*/false, /*returns=*/false},
                         functionTypeMismatch = {"function_type_mismatch", 6},
                         invalidBuiltin = {"invalid_builtin", 8},
                         missingReturn = {"missing_return", 11,
                                          /*isRevised=*/false,
                                          /*returns=*/false},
                         nonNullArgument = {"nonnull_arg", 16},
                         nonNullResult = {"nonnull_return", 17,
                                          /*isRevised=*/true};

static const NonNullAttr *findNonNull(const Decl *callee, unsigned index) {
  const auto *function = dyn_cast<FunctionDecl>(callee);
  if (function && index < function->getNumParams())
    if (const auto *attr =
            function->getParamDecl(index)->getAttr<NonNullAttr>())
      return attr;
  for (const auto *attr : callee->specific_attrs<NonNullAttr>())
    if (attr->isNonNull(index))
      return attr;
  return nullptr;
}

void CIRGen::checkArgument(FunctionGen &f, const CallExpr *e, unsigned index,
                           Value value) {
  if (f.sanitizers.empty() || !isa<cir::PointerType>(value.getType()) ||
      !e->getDirectCallee())
    return;
  if (const NonNullAttr *attr = findNonNull(e->getDirectCallee(), index);
      attr && f.sanitizers.has(SanitizerKind::NonnullAttribute))
    Check(f, nonNullArgument, e->getArg(index)->getExprLoc())
        .failsIf(SanitizerKind::NonnullAttribute, isZero(f.builder, value))
        .position(attr->getLocation())
        .number(32, index + 1)
        .emit();
  if (llvm::is_contained({Builtin::BImemcpy, Builtin::BImemmove},
                         e->getBuiltinCallee()))
    checkCopied(f, e->getArg(index), value,
                index ? Access::Load : Access::Store);
}

void CIRGen::checkResult(FunctionGen &f, const ReturnStmt *s) {
  if (!f.sanitizers.has(SanitizerKind::ReturnsNonnullAttribute))
    return;
  const auto *attr = f.decl->getAttr<ReturnsNonNullAttr>();
  if (!attr || !f.decl->getReturnType()->isPointerType())
    return;
  Value value = f.builder.createLoad(f.result);
  CheckData &data = f.module.getCheckData();
  Value position = f.builder.getConstant(
      data.addGlobal(data.getPosition(s->getBeginLoc()), /*isConstant=*/false));
  Check(f, nonNullResult, attr->getLocation())
      .failsIf(SanitizerKind::ReturnsNonnullAttribute, isZero(f.builder, value))
      .emit(position);
}

void CIRGen::checkCallee(FunctionGen &f, const CallExpr *e, Value callee) {
  QualType type = e->getCallee()->getType();
  if (!f.sanitizers.has(SanitizerKind::Function) || e->getDirectCallee() ||
      !type->getPointeeType()->isFunctionProtoType())
    return;
  Builder &b = f.builder;
  Value code = callee;
  // The low bit of an ARM function's address selects the instruction set.
  if (const llvm::Triple &triple = f.module.target.getTriple();
      triple.isARM() || triple.isThumb()) {
    Value mask = b.getInt(f.module.types.sizeType, -2);
    code = b.createIntrinsic("ptrmask", callee.getType(), {callee, mask})
               .getResult();
  }
  // A sanitized function has a marker and the hash of its type before it.
  mlir::Type word = f.module.types.getInt(32, false);
  auto compareWord = [&](int offset, CmpOpKind kind, uint32_t expected) {
    Value bits =
        b.createCast(cir::CastKind::ptr_to_int, code, f.module.types.sizeType);
    Value pointer = b.createCast(
        cir::CastKind::int_to_ptr,
        b.createBinary<cir::AddOp>(bits, b.getInt(bits.getType(), offset)),
        cir::PointerType::get(word));
    cir::LoadOp load = b.createLoad({pointer, llvm::Align(1)});
    f.module.addMetadata(load, "nosanitize", f.module.getNode({}));
    return b.createCompare(kind, load, b.getInt(word, expected));
  };
  b.createIf(compareWord(-8, CmpOpKind::eq, functionMarker), [&] {
    uint32_t hash = f.module.getCheckData().getHash(type->getPointeeType());
    Check(f, functionTypeMismatch, e->getBeginLoc())
        .failsIf(SanitizerKind::Function, compareWord(-4, CmpOpKind::ne, hash))
        .type(type.getCanonicalType())
        .emit(callee);
  });
}

void CIRGen::checkPromisedAlignment(FunctionGen &f, const CallExpr *e,
                                    cir::CallOp call) {
  const FunctionDecl *callee = e->getDirectCallee();
  if (!f.sanitizers.has(SanitizerKind::Alignment) || !callee ||
      !e->getType()->isPointerType() || call.getMusttail())
    return;
  if (const auto *attr = callee->getAttr<AssumeAlignedAttr>()) {
    auto evaluate = [&](const Expr *number) {
      return f.getSize(
          number ? number->EvaluateKnownConstInt(f.ast).getExtValue() : 0);
    };
    Value alignment = evaluate(attr->getAlignment());
    checkAssumedAlignment(f, e, e->getType(), attr->getLocation(),
                          call.getResult(), alignment,
                          evaluate(attr->getOffset()));
  }
  if (const auto *attr = callee->getAttr<AllocAlignAttr>())
    checkAssumedAlignment(
        f, e, e->getType(), attr->getLocation(), call.getResult(),
        call.getArgOperands()[attr->getParamIndex().getLLVMIndex()], {});
}

void CIRGen::checkNoReturn(FunctionGen &f, SourceLocation loc, cir::CallOp call,
                           Symbol callee) {
  if (!f.sanitizers.has(SanitizerKind::Unreachable))
    return;
  // The optimiser would trust the promise, and remove the check.
  call->removeDiscardableAttr("noreturn");
  if (callee.op)
    callee.op->removeDiscardableAttr("noreturn");
  // Without the promise, AddressSanitizer has to be told to unpoison the stack.
  if (f.sanitizers.hasOneOf(SanitizerKind::Address |
                            SanitizerKind::KernelAddress)) {
    mlir::OpBuilder::InsertionGuard guard(f.builder);
    f.builder.setInsertionPoint(call);
    emitRuntimeCall(f, "__asan_handle_no_return", f.ast.VoidTy, {});
  }
  checkUnreachable(f, loc);
}

void CIRGen::checkUnreachable(FunctionGen &f, SourceLocation loc) {
  if (f.sanitizers.has(SanitizerKind::Unreachable))
    Check(f, unreachable, loc)
        .failsIf(SanitizerKind::Unreachable, f.builder.getBool(true))
        .emit();
}

void CIRGen::checkMissingReturn(FunctionGen &f) {
  if (f.sanitizers.has(SanitizerKind::Return))
    Check(f, missingReturn, f.decl->getLocation())
        .failsIf(SanitizerKind::Return, f.builder.getBool(true))
        .emit();
}

void CIRGen::checkBuiltinOperand(FunctionGen &f, BuiltinOperand kind,
                                 const Expr *e, Value value) {
  if (f.sanitizers.has(SanitizerKind::Builtin))
    Check(f, invalidBuiltin, e->getExprLoc())
        .failsIf(SanitizerKind::Builtin, isZero(f.builder, value))
        .number(8, llvm::to_underlying(kind))
        .emit();
}
