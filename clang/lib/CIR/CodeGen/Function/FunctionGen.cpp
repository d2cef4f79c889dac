//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sets up and completes the state of one function.
//
//===----------------------------------------------------------------------===//

#include "CXX/Exceptions.h"
#include "Checks/Sanitizers.h"
#include "Debug/DebugInfo.h"
#include "Itanium/Structors.h"
#include "Module/Linkage.h"
#include "Module/TargetRules.h"
#include "llvm/IR/FPEnv.h"

using namespace clang;
using namespace clang::CIRGen;

static bool isDefaultedCopy(const FunctionDecl *decl) {
  return decl->isDefaulted() && isa<CXXMethodDecl>(decl) &&
         decl->getNumParams() &&
         (isa<CXXConstructorDecl>(decl) ||
          decl->getOverloadedOperator() == OO_Equal);
}

FunctionGen::FunctionGen(ModuleGen &module, GlobalDecl global, cir::FuncOp op)
    : module(module), ast(module.ast), global(global),
      decl(cast<FunctionDecl>(global.getDecl())),
      isCoroutine(isa_and_present<CoroutineBodyStmt>(decl->getBody())),
      copiesMembers(isDefaultedCopy(decl)),
      signature(module.classifier.get(getDefinedType(module, global))), op(op),
      builder(module.context),
      scopes(builder, module.types.layout,
             module.lang.Exceptions && !module.lang.IgnoreExceptions) {
  if (module.debug)
    module.debug->beginFunction(op, decl);
  builder.loc = op.getLoc();
  builder.pointersWrap = module.lang.PointerOverflowDefined;
  FPOptions options(module.lang);
  needs.isStrictFP = decl->hasAttr<StrictFPAttr>() || decl->UsesFPIntrin() ||
                     options.isFPConstrained();
  fpOptions = options;
  updateFPAttrs();
  sanitizers = applySanitizers(module, op, decl);
  builder.openRegion(op.getBody());
  for (mlir::Type type : op.getArgumentTypes())
    op.getBody().addArgument(type, op.getLoc());
  scopes.enter(/*ownsRegion=*/true);
}

mlir::ValueRange FunctionGen::takeHiddenArguments() {
  mlir::Block::BlockArgListType arguments = op.getArguments();
  if (signature.returnsInPlace)
    result = {arguments.consume_front(),
              module.getAlign(decl->getReturnType())};
  if (countHiddenParameters(global))
    initializedObject = thisValue = arguments.consume_front();
  structor.decl = global;
  if (needsVTT(global))
    structor.vtt = arguments.consume_front();
  return arguments;
}

void FunctionGen::finish() {
  assert(jumpTargets.empty() && "a loop or switch was not left");
  scopes.eraseUnreadFlag(hasResult);
  scopes.finish();
  if (module.debug)
    module.debug->endFunction();
  needs.mayThrow = scopes.getNumThrows();
  if (module.lang.CPlusPlus)
    finishExceptions(*this);
  requireVectorWidth(signature.vectorWidth);
  module.current = decl->getLocation();
  checkFloatRegisters(module, decl, signature);
  module.functionAttributes.describeDefinition(op, global, needs);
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

Place FunctionGen::createShortLived(QualType type) {
  type = type.getUnqualifiedType();
  llvm::Align align = module.getAlign(type);
  if (module.lang.CPlusPlus) {
    bool isExact = needsExactLifetime();
    cir::AllocaOp slot = scopes.addSlot(getType(type), align, "ref.tmp",
                                        marksLifetimes() && !isExact);
    if (isExact)
      scopes.beginLifetime(slot);
    return {{slot, align}, type};
  }
  // C marks no full expressions. An arm of a ternary ends before they do.
  if (!marksLifetimes() ||
      mlir::isa<cir::TernaryOp>(builder.getBlock()->getParentOp()))
    return {createTemporary(type, "agg.tmp"), type};
  auto slot = builder.make<cir::AllocaOp>(cir::PointerType::get(getType(type)));
  slot.setName("agg.tmp");
  slot.setAlignmentAttr(builder.getAlignAttr(align));
  slot.setScoped(true);
  return {{slot, align}, type};
}

Value FunctionGen::getAddress(Symbol symbol) {
  if (symbol.isProvisional)
    return builder.getConstant(cir::GlobalViewAttr::get(
        symbol.getPointerType(), symbol.name, mlir::ArrayAttr(), 0));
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

Helper CIRGen::declareHelper(ModuleGen &module, const llvm::Twine &name,
                             QualType type) {
  // With a declaration, it gets all that the command line gives a function.
  ASTContext &ast = module.ast;
  const auto *prototype = type->castAs<FunctionProtoType>();
  auto *decl =
      FunctionDecl::Create(ast, ast.getTranslationUnitDecl(), module.current,
                           module.current, &ast.Idents.get(name.str()), type,
                           /*TInfo=*/nullptr, SC_Static);
  decl->setImplicit();
  decl->setParams(
      llvm::map_to_vector(prototype->param_types(), [&](QualType t) {
        return ParmVarDecl::Create(ast, decl, {}, {}, nullptr, t, nullptr,
                                   SC_None, nullptr);
      }));
  Helper helper = {module.symbols.addFunction(name, prototype, decl), decl};
  setLinkage(module, helper.getOp(), LinkageKind::InternalLinkage);
  return helper;
}

void CIRGen::defineHelper(ModuleGen &module, const Helper &helper,
                          llvm::function_ref<void(FunctionGen &)> emitBody) {
  FunctionGen f(module, helper.decl, helper.getOp());
  emitBody(f);
  f.scopes.leave();
  if (f.builder.isReachable())
    f.builder.make<cir::ReturnOp>();
  f.finish();
}
