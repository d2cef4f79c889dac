//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits what goes before and after the statements of a function.
//
//===----------------------------------------------------------------------===//

#include "Checks/Checks.h"
#include "Checks/Sanitizers.h"
#include "Debug/DebugInfo.h"
#include "Expr/Expressions.h"
#include "Module/TargetRules.h"
#include "Statements.h"
#include "llvm/IR/FPEnv.h"

using namespace clang;
using namespace clang::CIRGen;

FunctionGen::FunctionGen(ModuleGen &module, const FunctionDecl *decl,
                         cir::FuncOp op)
    : module(module), ast(module.ast), decl(decl), op(op),
      builder(module.context), scopes(builder) {
  builder.loc = op.getLoc();
  builder.pointersWrap = module.lang.PointerOverflowDefined;
  FPOptions options(module.lang);
  needs.isStrictFP = decl->hasAttr<StrictFPAttr>() || decl->UsesFPIntrin() ||
                     options.isFPConstrained();
  fpOptions = options;
  updateFPAttrs();
}

mlir::Location FunctionGen::getLoc(SourceLocation loc) {
  return module.debug ? module.debug->getLoc(loc) : module.getLoc(loc);
}

Address FunctionGen::createTemporary(mlir::Type type, llvm::Align align,
                                     llvm::StringRef name) {
  return {scopes.addSlot(type, align, name, /*isScoped=*/false), align};
}

Address FunctionGen::createTemporary(QualType type, llvm::StringRef name) {
  return createTemporary(getType(type), module.getAlign(type), name);
}

Value FunctionGen::getAddress(Symbol symbol) {
  auto address = builder.make<cir::GetGlobalOp>(symbol.getPointerType());
  address.setNameAttr(symbol.name);
  if (auto global = mlir::dyn_cast<cir::GlobalOp>(symbol.op);
      global && global.getTlsModelAttr())
    address.setTls(true);
  return address;
}

Value FunctionGen::unsupported(const Expr *e, const llvm::Twine &what) {
  module.unsupported(e->getExprLoc(), what);
  return e->getType()->isVoidType() ? Value() : builder.getPoison(getType(e));
}

void FunctionGen::setFPOptions(FPOptions options) {
  if (!(std::exchange(fpOptions, options) == options))
    updateFPAttrs();
}

void FunctionGen::notePragmas(const CompoundStmt *block) {
  if (!block->hasStoredFPFeatures())
    return;
  FPOptions outer = fpOptions;
  setFPOptions(block->getStoredFPFeatures().applyOverrides(outer));
  setFPOptions(outer);
}

void FunctionGen::updateFPAttrs() {
  using Flags = cir::FastMathFlags;
  Flags flags = Flags::none;
  for (auto [isSet, flag] :
       {std::pair(fpOptions.getAllowFPReassociate(), Flags::reassoc),
        {fpOptions.getNoHonorNaNs(), Flags::nnan},
        {fpOptions.getNoHonorInfs(), Flags::ninf},
        {fpOptions.getNoSignedZero(), Flags::nsz},
        {fpOptions.getAllowReciprocal(), Flags::arcp},
        {fpOptions.allowFPContractAcrossStatement(), Flags::contract},
        {fpOptions.getAllowApproxFunc(), Flags::afn}})
    flags = bitEnumSet(flags, flag, isSet);
  needs.fastMath = needs.fastMath & flags;

  mlir::NamedAttrList list;
  if (flags != Flags::none)
    list.append(cir::CIRDialect::fastMathAttrName,
                cir::FastMathFlagsAttr::get(module.context, flags));
  if (needs.isStrictFP) {
    // The two enumerations of exception behaviour have the same order.
    auto exceptions =
        static_cast<llvm::fp::ExceptionBehavior>(fpOptions.getExceptionMode());
    list.append(
        cir::CIRDialect::fenvAttrName,
        cir::FEnvAttr::get(
            module.context,
            *llvm::convertRoundingModeToStr(fpOptions.getRoundingMode()),
            *llvm::convertExceptionBehaviorToStr(exceptions)));
  }
  builder.fpAttrs = list.empty() ? mlir::DictionaryAttr()
                                 : list.getDictionary(module.context);
}

static void emitPrologue(FunctionGen &f) {
  mlir::Block::BlockArgListType arguments = f.op.getArguments();
  for (const ParmVarDecl *parameter : f.decl->parameters()) {
    emitParameter(f, parameter, arguments.front());
    arguments = arguments.drop_front();
    if (parameter->hasAttr<PassObjectSizeAttr>()) {
      f.objectSizes[parameter] = arguments.front();
      arguments = arguments.drop_front();
    }
  }
  assert(arguments.empty() && "the function's type has other parameters");
  if (QualType type = f.decl->getReturnType(); !type->isVoidType())
    f.result = f.createTemporary(type, "__retval");
  for (const ParmVarDecl *parameter : f.decl->parameters())
    emitLengths(f, parameter->getOriginalType());
}

static void emitEpilogue(FunctionGen &f) {
  if (f.decl->hasAttr<NakedAttr>()) {
    f.builder.make<cir::UnreachableOp>();
    return;
  }
  if (f.decl->getType()->castAs<FunctionType>()->getNoReturnAttr())
    checkUnreachable(f, f.decl->getBodyRBrace());
  if (f.result && f.decl->hasImplicitReturnZero())
    emitZeroFill(f, f.result, f.decl->getReturnType());
  emitReturn(f);
}

void CIRGen::emitFunction(ModuleGen &module, const FunctionDecl *decl,
                          cir::FuncOp op) {
  if (module.debug)
    module.debug->beginFunction(op, decl);
  FunctionGen f(module, decl, op);
  f.sanitizers = applySanitizers(module, op, decl);
  f.builder.openRegion(op.getBody());
  for (mlir::Type type : op.getArgumentTypes())
    op.getBody().addArgument(type, op.getLoc());

  f.scopes.enter(/*ownsRegion=*/true);
  if (!decl->hasAttr<NakedAttr>())
    emitPrologue(f);
  const auto *body = cast<CompoundStmt>(decl->getBody());
  f.notePragmas(body);
  for (const Stmt *s : body->body())
    emitStatement(f, s);
  f.moveTo(decl->getBodyRBrace());
  f.scopes.leave();
  if (f.builder.isReachable())
    emitEpilogue(f);
  f.scopes.finish();
  assert(f.jumpTargets.empty() && "a loop or switch was not left");
  if (module.debug)
    module.debug->endFunction();

  const Signature &signature =
      module.classifier.get(module.symbols.getDefinedType(decl));
  f.requireVectorWidth(signature.vectorWidth);
  module.current = decl->getLocation();
  checkFloatRegisters(module, decl, signature);
  module.functionAttributes.describeDefinition(op, decl, f.needs);
}
