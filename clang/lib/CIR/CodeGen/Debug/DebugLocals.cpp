//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Describes the blocks, variables and labels of a function.
//
//===----------------------------------------------------------------------===//

#include "CXX/Classes.h"
#include "DebugInfo.h"
#include "Function/FunctionGen.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace clang;
using namespace clang::CIRGen;
using llvm::DINode;
using Node = DebugTable::Node;

mlir::Location DebugInfo::getLoc(SourceLocation loc) {
  return table.getLoc(loc, current.block);
}

static bool isDeclaration(const Stmt *s) {
  while (const auto *label = dyn_cast_or_null<SwitchCase>(s))
    s = label->getSubStmt();
  return isa_and_present<DeclStmt, LabelStmt>(s);
}

void DebugBlock::enter(DebugInfo &info, const Stmt *s) {
  if (!isa<CXXCatchStmt>(s) && llvm::none_of(s->children(), isDeclaration))
    return;
  debug = &info;
  outer = info.current.block;
  info.current.block = info.table.make("DILexicalBlock")
                           .set("scope", info.getScope())
                           .at(s->getBeginLoc(), /*hasColumn=*/true)
                           .add();
}

void DebugInfo::describeLabel(mlir::Operation *op, const LabelDecl *label) {
  if (!describesLocals())
    return;
  DebugID id = table.make("DILabel")
                   .set("scope", getScope())
                   .text("name", label->getName())
                   .at(label->getLocation(), /*hasColumn=*/true)
                   .add();
  current.locals.push_back(id);
  attach(op, id, label->getLocation());
}

/// Makes a hidden variable of each length of a variable-length array.
void DebugInfo::describeLengths(FunctionGen &f, QualType type) {
  while (const ArrayType *array = module.ast.getAsArrayType(type)) {
    type = array->getElementType();
    const auto *variable = dyn_cast<VariableArrayType>(array);
    const Expr *length = variable ? variable->getSizeExpr() : nullptr;
    Address slot = f.lengths.lookup(length);
    if (!slot || types.lengths.contains(length) ||
        length->isIntegerConstantExpr(module.ast))
      continue;
    DebugID id =
        table.make("DILocalVariable")
            .set("scope", getScope())
            .text("name", "__vla_expr" + std::to_string(current.numLengths++))
            .set("type", types.get(module.ast.getSizeType().getCanonicalType()))
            .number("flags", DINode::FlagArtificial)
            .add();
    types.lengths[length] = id;
    current.locals.push_back(id);
    attach(slot.pointer.getDefiningOp(), id, length->getExprLoc());
  }
}

Node DebugInfo::makeLocal(const ValueDecl *decl, QualType type) {
  Node node = table.make("DILocalVariable");
  node.set("scope", getScope())
      .text("name", decl->getName())
      .at(decl->getLocation())
      .set("type", types.get(type))
      .attributesOf(decl);
  return node;
}

void DebugInfo::declare(FunctionGen &f, Value slot, Node &local,
                        SourceLocation loc) {
  DebugID id = local.add();
  current.locals.push_back(id);
  // An op carries one variable. Where there is none, or several may share it,
  // each gets a cast.
  if (!slot.getDefiningOp() || slot == f.result.pointer)
    slot = f.builder.createBitcast(slot, f.builder.voidPtrType);
  attach(slot.getDefiningOp(), id, loc);
}

/// Returns where the part that \p e names lies in its variable, unless it has
/// no address.
static std::optional<uint64_t> getOffset(ModuleGen &module, const Expr *e) {
  ASTContext &ast = module.ast;
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(e))
    return element->getIdx()->EvaluateKnownConstInt(ast).getZExtValue() *
           module.getSize(e->getType());
  if (const auto *part = dyn_cast<UnaryOperator>(e))
    return part->getOpcode() == UO_Imag ? module.getSize(e->getType()) : 0;
  const auto *member = dyn_cast<MemberExpr>(e);
  if (!member || e->refersToBitField() ||
      member->getMemberDecl()->getType()->isReferenceType())
    return std::nullopt;
  CharUnits offset =
      ast.toCharUnitsFromBits(ast.getFieldOffset(member->getMemberDecl()));
  if (const auto *cast = dyn_cast<CastExpr>(member->getBase());
      cast && !cast->path_empty()) {
    if ((*cast->path_begin())->isVirtual())
      return std::nullopt;
    offset +=
        getPathOffset(ast, cast->getSubExpr()->getType()->getAsCXXRecordDecl(),
                      {cast->path_begin(), cast->path_end()});
  }
  return offset.getQuantity();
}

/// Describes the names that a structured binding or an anonymous union
/// declares.
void DebugInfo::describeParts(FunctionGen &f, Value slot, const VarDecl *decl) {
  auto describe = [&](const ValueDecl *part, uint64_t offset) {
    declare(f, f.builder.createBitcast(slot, f.builder.voidPtrType),
            makeLocal(part, part->getType())
                .number("offset", offset)
                .flag("isIndirect", decl->getType()->isReferenceType()),
            part->getLocation());
  };
  if (const auto *whole = dyn_cast<DecompositionDecl>(decl)) {
    for (const BindingDecl *binding : whole->flat_bindings())
      if (std::optional<uint64_t> offset =
              getOffset(module, binding->getBinding()))
        describe(binding, *offset);
    return;
  }
  for (const FieldDecl *field : decl->getType()->getAsRecordDecl()->fields())
    if (field->getIdentifier() && !field->isBitField())
      describe(field, 0);
}

static bool takesThis(const FunctionDecl *decl) {
  const auto *method = dyn_cast<CXXMethodDecl>(decl);
  return method && method->isImplicitObjectMemberFunction();
}

void DebugInfo::describeLocal(FunctionGen &f, Value slot, const VarDecl *decl) {
  if (!describesLocals() || decl->hasAttr<NoDebugAttr>())
    return;
  if (const RecordDecl *record = decl->getType()->getAsRecordDecl();
      isa<DecompositionDecl>(decl) ||
      (record && record->isAnonymousStructOrUnion()))
    return describeParts(f, slot, decl);
  if (decl->getType()->isVariablyModifiedType())
    describeLengths(f, decl->getType());
  Node local = makeLocal(decl, decl->getType());
  if (const auto *parameter = dyn_cast<ParmVarDecl>(decl);
      parameter && decl->getDeclContext() == current.decl)
    local.number("arg", parameter->getFunctionScopeIndex() +
                            takesThis(current.decl) + 1);
  if (decl->isImplicit() && decl->getName().starts_with("__"))
    local.number("flags", DINode::FlagArtificial);
  declare(f, slot, local, decl->getLocation());
}

void DebugInfo::describeThis(FunctionGen &f) {
  if (!describesLocals() || f.decl->hasAttr<NakedAttr>())
    return;
  QualType type = cast<CXXMethodDecl>(f.decl)->getThisType();
  Address slot =
      f.createTemporary(f.thisValue.getType(), module.getAlign(type), "this");
  f.builder.createStore(f.thisValue, slot);
  // LLVM follows a value in a coroutine's frame back to the slot that it came
  // from.
  if (f.isCoroutine)
    f.initializedObject = f.thisValue = f.builder.createLoad(slot);
  declare(
      f, slot.pointer,
      table.make("DILocalVariable")
          .set("scope", getScope())
          .text("name", "this")
          .set("type", types.get(type))
          .number("arg", 1)
          .number("flags", DINode::FlagArtificial | DINode::FlagObjectPointer),
      {});
}
