//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes the globals that no declaration names.
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "Debug/DebugInfo.h"
#include "Linkage.h"
#include "TargetRules.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace clang::CIRGen;

Symbol Literals::addConstant(mlir::TypedAttr value, llvm::Align align,
                             const llvm::Twine &name) {
  cir::GlobalOp op =
      module.symbols.addGlobal(name, value.getType(), module.op.getLoc());
  op.setSymVisibility("private");
  op.setLinkage(cir::GlobalLinkageKind::PrivateLinkage);
  op.setConstant(true);
  op.setDsoLocal(true);
  op.setAlignment(align.value());
  op.setInitialValueAttr(value);
  placeGlobal(module, op, nullptr);
  return getSymbol(op);
}

Symbol Literals::getString(const StringLiteral *literal, llvm::StringRef name) {
  QualType type = literal->getType();
  mlir::TypedAttr value = getStringConstant(
      literal, mlir::cast<cir::ArrayType>(module.types.get(type)));
  bool isWritable = module.lang.WritableStrings;
  const void *key = isWritable ? literal : value.getAsOpaquePointer();
  if (Symbol symbol = known.lookup(key); symbol.op)
    return symbol;
  Symbol symbol = addConstant(
      value, module.ast.getAlignOfGlobalVarInChars(type, nullptr).getAsAlign(),
      name);
  mlir::cast<cir::GlobalOp>(symbol.op).setConstant(!isWritable);
  if (module.tracksLocations)
    symbol.op->setLoc(module.getLoc(literal->getBeginLoc()));
  if (module.debug)
    module.debug->describe(symbol.op, literal);
  return known[key] = symbol;
}

Symbol Literals::getCompoundLiteral(const CompoundLiteralExpr *literal) {
  if (Symbol symbol = known.lookup(literal); symbol.op)
    return symbol;
  QualType type = literal->getType();
  mlir::TypedAttr value =
      tryEmitConstant(module, literal->getInitializer(), type, true);
  if (!value) {
    module.unsupported(literal->getExprLoc(), "this static compound literal");
    value = cir::ZeroAttr::get(module.types.get(type));
  }
  Symbol symbol = addConstant(value, module.getAlign(type), ".compoundliteral");
  auto op = mlir::cast<cir::GlobalOp>(symbol.op);
  op.setLinkage(cir::GlobalLinkageKind::InternalLinkage);
  op.setConstant(type.isConstantStorage(module.ast, true, true));
  if (!op.getConstant() && op.getAddrSpace())
    op.setAddrSpace(module.ast.getTargetAddressSpace(LangAS::opencl_global));
  return known[literal] = symbol;
}

static cir::GlobalOp addTemporary(ModuleGen &module,
                                  const MaterializeTemporaryExpr *e,
                                  QualType type) {
  const auto *owner = cast<VarDecl>(e->getExtendingDecl());
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    module.symbols.getMangler().mangleReferenceTemporary(
        owner, e->getManglingNumber(), stream);
  });
  cir::GlobalOp op = module.symbols.addGlobal(name, module.types.get(type),
                                              module.getLoc(e->getExprLoc()));
  op.setAlignment(module.getAlign(type).value());
  op.setInitialValueAttr(getNullConstant(module, type));
  if (owner->getTLSKind())
    op.setTlsModel(getTLSModel(module, owner));
  // Another file sees the temporary only if it sees the initialiser.
  LinkageKind linkage = getLinkage(module, owner, /*isDefined=*/true);
  const VarDecl *initialized = nullptr;
  // An importer of its module does.
  if (linkage == LinkageKind::ExternalLinkage && owner->isInNamedModule())
    linkage = LinkageKind::WeakODRLinkage;
  else if (linkage == LinkageKind::ExternalLinkage)
    linkage = owner->isStaticDataMember() &&
                      owner->getAnyInitializer(initialized) &&
                      isa<CXXRecordDecl>(initialized->getLexicalDeclContext())
                  ? LinkageKind::LinkOnceODRLinkage
                  : LinkageKind::InternalLinkage;
  setLinkage(module, op, linkage, owner->getLinkageAndVisibility());
  return op;
}

Symbol Literals::getTemporary(const MaterializeTemporaryExpr *e,
                              bool isConstant) {
  QualType type = e->getSubExpr()->skipRValueSubobjectAdjustments()->getType();
  if (module.ast.hasSameUnqualifiedType(type, e->getType()))
    type = e->getType();
  Symbol symbol = known.lookup(e);
  bool isNew = !symbol.op;
  if (isNew)
    symbol = known[e] = getSymbol(addTemporary(module, e, type));
  auto op = mlir::cast<cir::GlobalOp>(symbol.op);
  if (!isConstant) {
    op.setConstant(false);
    return symbol;
  }
  if (!isNew)
    return symbol;
  const APValue *evaluated = e->getOrCreateValue(/*MayCreate=*/false);
  mlir::TypedAttr value =
      evaluated && evaluated->hasValue()
          ? tryEmitConstant(module, *evaluated, type)
          : tryEmitConstant(module,
                            e->getSubExpr()->skipRValueSubobjectAdjustments(),
                            type, /*isStatic=*/true);
  if (!value)
    return {};
  op.setInitialValueAttr(value);
  op.setConstant(type.isConstantStorage(module.ast, true, false));
  return symbol;
}

Symbol Literals::getObject(const ValueDecl *decl) {
  const auto *parameter = dyn_cast<TemplateParamObjectDecl>(decl);
  const auto *unnamed = dyn_cast<UnnamedGlobalConstantDecl>(decl);
  if (Symbol symbol = known.lookup(decl); symbol.op || !(parameter || unnamed))
    return symbol;
  QualType type = decl->getType();
  Symbol symbol = known[decl] = addConstant(
      getNullConstant(module, type), module.getAlign(type),
      unnamed ? ".constant" : Symbols::spell([&](llvm::raw_ostream &stream) {
        module.symbols.getMangler().mangleName(parameter, stream);
      }));
  auto op = mlir::cast<cir::GlobalOp>(symbol.op);
  if (parameter)
    setLinkage(module, op,
               decl->isExternallyVisible() ? LinkageKind::LinkOnceODRLinkage
                                           : LinkageKind::InternalLinkage,
               decl->getLinkageAndVisibility());
  if (mlir::TypedAttr value = tryEmitConstant(
          module, parameter ? parameter->getValue() : unnamed->getValue(),
          type))
    op.setInitialValueAttr(value);
  else
    module.unsupported(module.current, "this constant object");
  return symbol;
}
