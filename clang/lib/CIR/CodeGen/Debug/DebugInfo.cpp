//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes the debug nodes of the compile unit and of what it declares.
//
//===----------------------------------------------------------------------===//

#include "DebugInfo.h"
#include "Function/FunctionGen.h"
#include "clang/Basic/Version.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace clang;
using namespace clang::CIRGen;
using llvm::DICompileUnit;
using llvm::DINode;
using Node = DebugTable::Node;

//===----------------------------------------------------------------------===//
// The unit
//===----------------------------------------------------------------------===//

static unsigned getLanguage(const ModuleGen &module) {
  if (module.lang.CPlusPlus)
    return module.opts.DebugStrictDwarf && module.opts.DwarfVersion < 5
               ? llvm::dwarf::DW_LANG_C_plus_plus
           : module.lang.CPlusPlus14 ? llvm::dwarf::DW_LANG_C_plus_plus_14
           : module.lang.CPlusPlus11 ? llvm::dwarf::DW_LANG_C_plus_plus_11
                                     : llvm::dwarf::DW_LANG_C_plus_plus;
  if (module.lang.C11 &&
      (module.opts.DwarfVersion >= 5 || !module.opts.DebugStrictDwarf))
    return llvm::dwarf::DW_LANG_C11;
  return module.lang.C99 ? llvm::dwarf::DW_LANG_C99 : llvm::dwarf::DW_LANG_C89;
}

static DICompileUnit::DebugEmissionKind
getEmissionKind(const CodeGenOptions &opts) {
  switch (opts.getDebugInfo()) {
  case llvm::codegenoptions::NoDebugInfo:
  case llvm::codegenoptions::LocTrackingOnly:
    return DICompileUnit::NoDebug;
  case llvm::codegenoptions::DebugDirectivesOnly:
    return DICompileUnit::DebugDirectivesOnly;
  case llvm::codegenoptions::DebugLineTablesOnly:
    return DICompileUnit::LineTablesOnly;
  default:
    return DICompileUnit::FullDebug;
  }
}

DebugInfo::DebugInfo(ModuleGen &module)
    : module(module), hasVariables(module.opts.hasReducedDebugInfo()),
      table(module), types(module, table) {
  const CodeGenOptions &opts = module.opts;
  unit = table.make("DICompileUnit")
             .set("file", table.addMainFile())
             .number("language", getLanguage(module))
             .text("producer",
                   opts.EmitVersionIdentMetadata ? getClangFullVersion() : "")
             .flag("isOptimized", module.optimizes() || opts.PrepareForLTO ||
                                      opts.PrepareForThinLTO)
             .text("flags", opts.DwarfDebugFlags)
             .text("splitDebugFilename", opts.SplitDwarfFile)
             .number("emissionKind", getEmissionKind(opts))
             .flag("splitDebugInlining", opts.SplitDwarfInlining)
             .flag("debugInfoForProfiling", opts.DebugInfoForProfiling)
             .number("nameTableKind", opts.DebugNameTable)
             .flag("rangesBaseAddress", opts.DebugRangesBaseAddress)
             .text("coverageNotes", opts.CoverageNotesFile)
             .text("coverageData", opts.CoverageDataFile)
             .add();
}

void DebugInfo::finish() {
  if (module.opts.hasMaybeUnusedDebugInfo())
    for (const Decl *decl : module.ast.getTranslationUnitDecl()->decls())
      noteDeclaration(decl);
  types.finish(unit);
  table.setList(unit, "globals", globals);
  module.op->setAttr(cir::debugInfoAttrName, table.getNodes());
}

void DebugInfo::noteType(QualType type) {
  if (hasVariables)
    types.retain(type);
}

void DebugInfo::noteDeclaration(const Decl *decl) {
  const auto *type = dyn_cast<TypeDecl>(decl);
  if (type && !type->isImplicit() && module.opts.hasMaybeUnusedDebugInfo())
    types.retain(module.ast.getTypeDeclType(type));
}

void DebugInfo::attach(mlir::Operation *op, DebugID id, SourceLocation loc) {
  op->setLoc(cir::fuseWithNode(id, table.getLoc(loc)));
}

//===----------------------------------------------------------------------===//
// Globals
//===----------------------------------------------------------------------===//

/// Returns the symbol's name if it is not the one in the source.
static StringRef getLinkageName(const NamedDecl *decl) {
  const auto *label = decl->getAttr<AsmLabelAttr>();
  return label && (!decl->getIdentifier() ||
                   label->getLabel() != decl->getName())
             ? label->getLabel()
             : "";
}

/// Returns the bits of a constant that the optimiser is likely to leave no
/// storage for.
static std::optional<uint64_t> getFoldedValue(const VarDecl *decl) {
  QualType type = decl->getType();
  if (decl->isExternallyVisible() || !decl->hasInit() ||
      !type->isArithmeticType() || !type.isConstQualified() ||
      type.isVolatileQualified())
    return std::nullopt;
  const APValue *value = decl->evaluateValue();
  if (value && value->isInt())
    return value->getInt().tryExtValue();
  if (value && value->isFloat())
    return value->getFloat().bitcastToAPInt().tryZExtValue();
  return std::nullopt;
}

void DebugInfo::describe(mlir::Operation *op, const VarDecl *global) {
  DebugID scope = global->isStaticLocal()
                      ? types.functions.lookup(global->getDeclContext())
                      : unit;
  if (!hasVariables || !scope || global->hasAttr<NoDebugAttr>())
    return;
  Node node = table.make("DIGlobalVariable");
  if (auto bits = module.optimizes() ? getFoldedValue(global) : std::nullopt)
    node.set("value", module.attrs.getI64IntegerAttr(*bits));
  DebugID id = node.text("name", global->getName())
                   .text("linkageName", getLinkageName(global))
                   .set("scope", scope)
                   .at(global->getLocation())
                   .set("type", types.get(global->getType()))
                   .flag("isLocal", !global->isExternallyVisible())
                   .attributesOf(global)
                   .add();
  globals.push_back(id);
  attach(op, id, global->getLocation());
}

/// A symbolizer uses the node to say where a string came from.
void DebugInfo::describe(mlir::Operation *op, const StringLiteral *literal) {
  if (!hasVariables || literal->getBeginLoc().isInvalid())
    return;
  DebugID id = table.make("DIGlobalVariable")
                   .at(literal->getBeginLoc())
                   .set("type", types.get(literal->getType()))
                   .flag("isLocal", true)
                   .add();
  globals.push_back(id);
  attach(op, id, literal->getBeginLoc());
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

bool DebugInfo::describesCalls() const {
  const CodeGenOptions &opts = module.opts;
  bool hasExtension = opts.DwarfVersion == 4 &&
                      (opts.getDebuggerTuning() == llvm::DebuggerKind::GDB ||
                       opts.getDebuggerTuning() == llvm::DebuggerKind::LLDB);
  return module.optimizes() && opts.DebugCallSiteInfo &&
         getEmissionKind(opts) != DICompileUnit::NoDebug &&
         (opts.DwarfVersion >= 5 || hasExtension);
}

Node DebugInfo::makeSubprogram(mlir::Operation *op, const FunctionDecl *decl,
                               QualType type, unsigned flags) {
  // A profile finds a function of C++ by its symbol.
  StringRef symbol =
      module.lang.CPlusPlus && (module.opts.DebugInfoForProfiling ||
                                module.opts.PseudoProbeForProfiling)
          ? mlir::cast<cir::FuncOp>(op).getSymName()
          : getLinkageName(decl);
  if (decl->hasPrototype())
    flags |= DINode::FlagPrototyped;
  if (decl->isNoReturn())
    flags |= DINode::FlagNoReturn;
  if (decl->isImplicit() || decl->hasAttr<ArtificialAttr>())
    flags |= DINode::FlagArtificial;
  Node node = table.make("DISubprogram");
  std::string name = Symbols::spell([&](llvm::raw_ostream &stream) {
    decl->getNameForDiagnostic(stream, module.ast.getPrintingPolicy(),
                               /*Qualified=*/false);
  });
  node.text("name", name)
      .text("linkageName", symbol)
      .at(decl->getLocation())
      .set("type", hasVariables ? types.get(type) : types.getEmptySignature())
      .number("flags", flags)
      .flag("isOptimized", module.optimizes())
      .attributesOf(decl, /*hasAlign=*/false);
  return node;
}

/// The entry of a call site names its callee, even one that is defined
/// elsewhere.
void DebugInfo::describeCallee(mlir::Operation *op,
                               const FunctionDecl *callee) {
  if (!callee || !describesCalls() || cir::getFusedNode(op->getLoc()) ||
      callee->isMultiVersion() || callee->isDefined() || callee->isStatic() ||
      callee->isInlined() || callee->hasAttr<NoDebugAttr>())
    return;
  attach(op, makeSubprogram(op, callee, callee->getType(), 0).add(),
         callee->getLocation());
}

void DebugInfo::beginFunction(mlir::Operation *op, const FunctionDecl *decl) {
  suspended.push_back(std::exchange(function, {}));
  if (decl->hasAttr<NoDebugAttr>())
    return;
  // The parameters of a K&R definition are shown as they were declared.
  QualType type = decl->getType();
  if (hasVariables && !decl->hasWrittenPrototype())
    type = module.ast.getFunctionType(
        decl->getReturnType(),
        llvm::map_to_vector(decl->parameters(),
                            [](const ParmVarDecl *p) { return p->getType(); }),
        FunctionProtoType::ExtProtoInfo(
            type->castAs<FunctionType>()->getCallConv()));

  SourceRange body = decl->getBody() ? decl->getBody()->getSourceRange()
                                     : SourceRange(decl->getLocation());
  auto brace = dyn_cast<mlir::FileLineColLoc>(table.getLoc(body.getBegin()));
  function =
      makeSubprogram(op, decl, type,
                     describesCalls() ? DINode::FlagAllCallsDescribed : 0)
          .set("unit", unit)
          .number("scopeLine", brace ? brace.getLine() : 0)
          .flag("isLocal", !decl->isExternallyVisible())
          .flag("keyInstructions", module.opts.DebugKeyInstructions)
          .add();
  types.functions[decl] = function;
  op->setLoc(cir::fuseWithNode(function, {table.getLoc(decl->getLocation()),
                                          table.getLoc(body.getEnd())}));
}

void DebugInfo::endFunction() {
  // The optimiser may remove every use of a variable, which is still shown.
  if (function && module.optimizes())
    table.setList(function, "retainedNodes", locals);
  locals.clear();
  function = suspended.pop_back_val();
  numLengths = 0;
}

//===----------------------------------------------------------------------===//
// Blocks and locals
//===----------------------------------------------------------------------===//

mlir::Location DebugInfo::getLoc(SourceLocation loc) {
  mlir::Location position = table.getLoc(loc);
  return block ? cir::fuseWithNode(block, position) : position;
}

static bool isDeclaration(const Stmt *s) {
  while (const auto *label = dyn_cast_or_null<SwitchCase>(s))
    s = label->getSubStmt();
  return isa_and_present<DeclStmt, LabelStmt>(s);
}

void DebugBlock::enter(DebugInfo &info, const Stmt *s) {
  if (llvm::none_of(s->children(), isDeclaration))
    return;
  debug = &info;
  outer = info.block;
  info.block = info.table.make("DILexicalBlock")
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
  locals.push_back(id);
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
            .text("name", "__vla_expr" + std::to_string(numLengths++))
            .set("type", types.get(module.ast.getSizeType().getCanonicalType()))
            .number("flags", DINode::FlagArtificial)
            .add();
    types.lengths[length] = id;
    locals.push_back(id);
    attach(slot.pointer.getDefiningOp(), id, length->getExprLoc());
  }
}

void DebugInfo::describeLocal(FunctionGen &f, Value slot, const VarDecl *decl) {
  if (!describesLocals() || decl->hasAttr<NoDebugAttr>())
    return;
  if (decl->getType()->isVariablyModifiedType())
    describeLengths(f, decl->getType());
  const auto *parameter = dyn_cast<ParmVarDecl>(decl);
  DebugID id =
      table.make("DILocalVariable")
          .set("scope", getScope())
          .text("name", decl->getName())
          .at(decl->getLocation())
          .set("type", types.get(decl->getType()))
          .number("arg", parameter ? parameter->getFunctionScopeIndex() + 1 : 0)
          .attributesOf(decl)
          .add();
  locals.push_back(id);
  // Several variables may live in the slot of the result. Each gets a cast.
  if (slot == f.result.pointer)
    slot = f.builder.createBitcast(slot, f.builder.voidPtrType);
  attach(slot.getDefiningOp(), id, decl->getLocation());
}
