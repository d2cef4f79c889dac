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
#include "DebugNames.h"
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

static unsigned getNameTable(const ModuleGen &module) {
  return module.target.getTriple().getVendor() == llvm::Triple::Apple
             ? llvm::to_underlying(DICompileUnit::DebugNameTableKind::Apple)
             : module.opts.DebugNameTable;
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
             .number("nameTableKind", getNameTable(module))
             .flag("rangesBaseAddress", opts.DebugRangesBaseAddress)
             .text("coverageNotes", opts.CoverageNotesFile)
             .text("coverageData", opts.CoverageDataFile)
             .add();
}

void DebugInfo::finish() {
  if (module.opts.hasMaybeUnusedDebugInfo())
    for (const Decl *decl : module.ast.getTranslationUnitDecl()->decls())
      if (isa<TypeDecl>(decl))
        noteDeclaration(decl);
  describeConstants();
  types.finish(unit);
  table.setList(unit, "imports", imports);
  table.setList(unit, "globals", globals);
  module.op->setAttr(cir::debugInfoAttrName, table.getNodes());
}

void DebugInfo::noteType(QualType type) {
  if (hasVariables)
    types.retain(type);
}

DebugID DebugInfo::getRetained(QualType type) {
  types.retain(type);
  return types.get(type);
}

void DebugInfo::noteDeclaration(const Decl *decl) {
  if (isa<UsingDecl, UsingDirectiveDecl, NamespaceAliasDecl>(decl))
    return describeImport(cast<NamedDecl>(decl));
  const auto *type = dyn_cast<TypeDecl>(decl);
  if (type && !type->isImplicit() && !type->isTemplated() &&
      module.opts.hasMaybeUnusedDebugInfo())
    types.retain(module.ast.getTypeDeclType(type));
}

void DebugInfo::noteVTable(const CXXRecordDecl *record) {
  types.records.noteVTable(record);
  noteType(module.ast.getCanonicalTagType(record));
}

void DebugInfo::attach(mlir::Operation *op, DebugID id, SourceLocation loc) {
  op->setLoc(cir::fuseWithNode(id, table.getLoc(loc)));
}

//===----------------------------------------------------------------------===//
// Globals
//===----------------------------------------------------------------------===//

/// Returns \p symbol, unless it is the name in the source.
static StringRef getLinkageName(StringRef symbol, const NamedDecl *decl) {
  symbol.consume_front("\01");
  bool isRenamed = decl->hasAttr<AsmLabelAttr>() || symbol.starts_with("_Z");
  return isRenamed && (!decl->getIdentifier() || symbol != decl->getName())
             ? symbol
             : "";
}

/// Returns the bits of \p decl, if it is an arithmetic constant.
static std::optional<uint64_t> getFoldedValue(const VarDecl *decl) {
  QualType type = decl->getType();
  if (!decl->getAnyInitializer(decl) ||
      !(type->isArithmeticType() || type->isEnumeralType()) ||
      !type.isConstQualified() || type.isVolatileQualified())
    return std::nullopt;
  const APValue *value = decl->evaluateValue();
  if (value && value->isInt())
    return value->getInt().tryExtValue();
  if (value && value->isFloat())
    return value->getFloat().bitcastToAPInt().tryZExtValue();
  return std::nullopt;
}

/// Returns null for a variable of a function that has no node.
DebugID DebugInfo::getGlobalScope(const VarDecl *decl) {
  if (decl->isStaticLocal())
    return types.getScope(decl);
  DebugID space =
      types.getContext(decl->getDeclContext()->getEnclosingNamespaceContext());
  return space ? space : unit;
}

Node DebugInfo::makeGlobal(const VarDecl *decl, DebugID scope) {
  Node node = table.make("DIGlobalVariable");
  if (decl->isStaticDataMember())
    node.set("declaration", types.records.getStaticMember(decl));
  node.text("name", decl->getName())
      .set("scope", scope)
      .at(decl->getLocation())
      .set("type", types.get(decl->getType()))
      .flag("isLocal", !decl->isExternallyVisible())
      .list("templateParams", getTemplateParameters(types, decl))
      .attributesOf(decl);
  return node;
}

void DebugInfo::describe(mlir::Operation *op, const VarDecl *global) {
  DebugID scope = hasVariables ? getGlobalScope(global) : nullptr;
  if (!scope || global->hasAttr<NoDebugAttr>())
    return;
  Node node = makeGlobal(global, scope);
  // The optimiser is likely to leave such a constant no storage.
  if (module.optimizes() && !global->isExternallyVisible())
    if (std::optional<uint64_t> bits = getFoldedValue(global))
      node.set("value", module.attrs.getI64IntegerAttr(*bits));
  if (!global->isStaticLocal() || global->hasAttr<AsmLabelAttr>())
    node.text(
        "linkageName",
        getLinkageName(mlir::cast<cir::GlobalOp>(op).getSymName(), global));
  DebugID id = node.add();
  globals.push_back(id);
  stored.insert(global->getCanonicalDecl());
  attach(op, id, global->getLocation());
}

void DebugInfo::describeConstants() {
  for (const VarDecl *decl : constants) {
    if (!hasVariables || decl->isLocalVarDeclOrParm() ||
        stored.contains(decl) || decl->hasAttr<NoDebugAttr>())
      continue;
    // The class has the value of a member.
    if (const auto *record = dyn_cast<RecordDecl>(decl->getDeclContext()))
      types.retain(module.ast.getCanonicalTagType(record));
    else if (std::optional<uint64_t> bits = getFoldedValue(decl))
      globals.push_back(makeGlobal(decl, getGlobalScope(decl))
                            .set("value", module.attrs.getI64IntegerAttr(*bits))
                            .add());
  }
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

Node DebugInfo::makeSubprogram(StringRef symbol, const FunctionDecl *decl,
                               DebugID type, unsigned flags) {
  // Line tables have a symbol of C++ only where a profile finds a function by
  // it.
  const CodeGenOptions &opts = module.opts;
  if (module.lang.CPlusPlus && !hasVariables && !opts.DebugInfoForProfiling &&
      !opts.PseudoProbeForProfiling && opts.CoverageNotesFile.empty() &&
      opts.CoverageDataFile.empty())
    symbol = "";
  if (decl->hasPrototype())
    flags |= DINode::FlagPrototyped;
  if (decl->isNoReturn())
    flags |= DINode::FlagNoReturn;
  if (decl->isImplicit() || decl->hasAttr<ArtificialAttr>())
    flags |= DINode::FlagArtificial;
  Node node = table.make("DISubprogram");
  if (!(flags & DINode::FlagThunk))
    node.text("name", getDebugName(table, decl));
  if (hasVariables && module.lang.CPlusPlus && !(flags & DINode::FlagThunk))
    node.set("scope", types.getScope(decl))
        .list("templateParams", getTemplateParameters(types, decl));
  node.text("linkageName", getLinkageName(symbol, decl))
      .at(decl->getLocation())
      .set("type", type)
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
      callee->isMultiVersion() || isa<CXXMethodDecl>(callee) ||
      callee->isDefined() || callee->isStatic() || callee->isInlined() ||
      callee->hasAttr<NoDebugAttr>())
    return;
  DebugID type =
      hasVariables ? types.getSignature(callee) : types.getEmptySignature();
  attach(
      op,
      makeSubprogram(mlir::cast<cir::FuncOp>(op).getSymName(), callee, type, 0)
          .add(),
      callee->getLocation());
}

void DebugInfo::describeExternal(mlir::Operation *op,
                                 const DeclaratorDecl *decl) {
  if (!hasVariables || decl->isImplicit() || decl->hasAttr<NoDebugAttr>() ||
      decl->isCXXClassMember())
    return;
  if (const auto *variable = dyn_cast<VarDecl>(decl)) {
    DebugID id = makeGlobal(variable, getGlobalScope(variable))
                     .flag("isExternal", true)
                     .add();
    globals.push_back(id);
    return attach(op, id, decl->getLocation());
  }
  const auto *function = cast<FunctionDecl>(decl);
  DebugID id = makeSubprogram(mlir::cast<cir::FuncOp>(op).getSymName(),
                              function, types.getSignature(function), 0)
                   .add();
  SmallVector<mlir::Attribute> parameters;
  for (const ParmVarDecl *parameter : function->parameters())
    parameters.push_back(table.make("DILocalVariable")
                             .set("scope", id)
                             .text("name", parameter->getName())
                             .number("arg", parameters.size() + 1)
                             .at(parameter->getLocation())
                             .set("type", types.get(parameter->getType()))
                             .attributesOf(parameter)
                             .add());
  table.setList(id, "retainedNodes", parameters);
  attach(op, id, decl->getLocation());
}

void DebugInfo::beginFunction(mlir::Operation *op, const FunctionDecl *decl) {
  suspended.push_back(std::exchange(current, {decl}));
  if (decl->hasAttr<NoDebugAttr>())
    return;
  StringRef symbol = mlir::cast<cir::FuncOp>(op).getSymName();
  const auto *method = dyn_cast<CXXMethodDecl>(decl);
  bool isThunk = method && symbol.starts_with("_ZT");
  if (isa<CXXConstructorDecl>(decl))
    types.records.noteConstructor(method->getParent());
  // The parameters of a K&R definition are shown as they were declared.
  DebugID type;
  if (!hasVariables || isThunk)
    type = types.getEmptySignature();
  else if (decl->hasWrittenPrototype() || module.lang.CPlusPlus)
    type = types.getSignature(decl);
  else
    type = types.get(module.ast.getFunctionType(
        decl->getReturnType(),
        llvm::map_to_vector(decl->parameters(),
                            [](const ParmVarDecl *p) { return p->getType(); }),
        FunctionProtoType::ExtProtoInfo(
            decl->getType()->castAs<FunctionType>()->getCallConv())));

  unsigned flags =
      describesCalls() ? unsigned(DINode::FlagAllCallsDescribed) : 0;
  if (isThunk)
    flags |= DINode::FlagThunk | DINode::FlagArtificial;
  SourceRange body = decl->getBody() ? decl->getBody()->getSourceRange()
                                     : SourceRange(decl->getLocation());
  auto brace = dyn_cast<mlir::FileLineColLoc>(table.getLoc(body.getBegin()));
  DebugID function = current.function =
      makeSubprogram(symbol, decl, type, flags)
          .set("declaration", hasVariables && method && !isThunk
                                  ? types.records.getMethod(method)
                                  : nullptr)
          .set("unit", unit)
          .number("scopeLine", brace ? brace.getLine() : 0)
          .flag("isLocal", !decl->isExternallyVisible())
          .flag("keyInstructions", module.opts.DebugKeyInstructions)
          .add();
  if (!isThunk)
    types.functions[decl] = function;
  op->setLoc(cir::fuseWithNode(function, {table.getLoc(decl->getLocation()),
                                          table.getLoc(body.getEnd())}));
}

void DebugInfo::endFunction() {
  // The optimiser may remove every use of a variable, which is still shown.
  if (module.optimizes())
    current.imports.append(current.locals);
  if (current.function)
    table.setList(current.function, "retainedNodes", current.imports);
  current = suspended.pop_back_val();
}
