//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sets a module up for its target, and reports what CIRGen cannot do.
//
//===----------------------------------------------------------------------===//

#include "ModuleGen.h"
#include "Checks/CheckReport.h"
#include "Debug/DebugInfo.h"
#include "HLSL/ShaderGen.h"
#include "Itanium/StaticObjects.h"
#include "Itanium/TypeInfos.h"
#include "Itanium/VTables.h"
#include "Profile/Profiles.h"
#include "clang/CIR/CodeGen/CIRGen.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace clang::CIRGen;
using cir::CIRDialect;

ModuleGen::ModuleGen(CompilerInstance &compiler, mlir::ModuleOp op,
                     llvm::LLVMContext &llvmContext, bool tracksLocations,
                     const ParsedDecls &parsed)
    : ast(compiler.getASTContext()), lang(ast.getLangOpts()),
      opts(compiler.getCodeGenOpts()), target(ast.getTargetInfo()),
      diags(compiler.getDiagnostics()), context(op.getContext()), op(op),
      attrs(context), tracksLocations(tracksLocations),
      shader(parsed.shader ? std::make_unique<ShaderGen>(*this, *parsed.shader,
                                                         llvmContext)
                           : nullptr),
      attributes(*this), types(*this),
      classifier(*this, compiler, llvmContext, parsed.coverage),
      aliasing(*this), functionAttributes(*this), symbols(*this),
      definitions(*this), literals(*this) {}

ModuleGen::~ModuleGen() = default;

CheckData &ModuleGen::getCheckData() {
  if (!checkData)
    checkData = std::make_unique<CheckData>(*this);
  return *checkData;
}

mlir::Location ModuleGen::getLoc(SourceLocation loc) {
  PresumedLoc presumed = ast.getSourceManager().getPresumedLoc(loc);
  if (presumed.isInvalid())
    return attrs.getUnknownLoc();
  if (presumed.getFilename() != lastFile.first)
    lastFile = {presumed.getFilename(),
                attrs.getStringAttr(presumed.getFilename())};
  return mlir::FileLineColLoc::get(lastFile.second, presumed.getLine(),
                                   presumed.getColumn());
}

void ModuleGen::error(SourceLocation loc, const llvm::Twine &message) {
  if (!hasFailed())
    diags.Report(loc.isValid() ? loc : current,
                 diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << message.str();
}

void ModuleGen::unsupported(SourceLocation loc, const llvm::Twine &what) {
  error(loc, what + " is not supported " +
                 (shader ? "in a shader" : "with -fclangir"));
}

bool ModuleGen::unwindsThrough(SourceLocation cleanup) {
  if (!lang.Exceptions || lang.IgnoreExceptions)
    return false;
  // Emission takes the target's usual way to unwind.
  bool usesSEH = target.getTriple().getDefaultExceptionHandling() ==
                 llvm::ExceptionHandling::WinEH;
  if (opts.hasSjLjExceptions())
    unsupported(cleanup, "a cleanup under '-fsjlj-exceptions'");
  else if (usesSEH ? opts.hasDWARFExceptions() : opts.hasSEHExceptions())
    unsupported(cleanup, "a cleanup under another target's exception model");
  return true;
}

llvm::Align ModuleGen::getAlign(QualType type) const {
  if (const auto *alias = type->getAs<TypedefType>())
    if (unsigned bits = alias->getDecl()->getMaxAlignment())
      return llvm::Align(bits / 8);
  type = ast.getBaseElementType(type);
  if (type->isIncompleteType() || type->isFunctionType() ||
      type.getQualifiers().hasUnaligned())
    return llvm::Align(1);
  llvm::Align align = ast.getTypeAlignInChars(type).getAsAlign();
  if (lang.MaxTypeAlign && !ast.isAlignmentRequired(type))
    return std::min(align, llvm::Align(lang.MaxTypeAlign));
  return align;
}

llvm::Align ModuleGen::getPointeeAlign(QualType type) const {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || record->isEffectivelyFinal())
    return getAlign(type);
  const auto *alias = type->getAs<TypedefType>();
  if (alias && alias->getDecl()->getMaxAlignment())
    return getAlign(type);
  return std::min(
      getAlign(type),
      ast.getASTRecordLayout(record).getNonVirtualAlignment().getAsAlign());
}

QualType ModuleGen::getRuntimeType(QualType result,
                                   llvm::ArrayRef<QualType> parameters,
                                   bool isNothrow) const {
  FunctionProtoType::ExtProtoInfo info(
      target.getTriple().isSPIROrSPIRV() ? CC_SpirFunction : CC_C);
  if (isNothrow)
    info.ExceptionSpec.Type = EST_BasicNoexcept;
  return ast.getFunctionType(result, parameters, info);
}

cir::MDNodeAttr ModuleGen::getNode(llvm::ArrayRef<mlir::Attribute> operands) {
  return cir::MDNodeAttr::get(context, attrs.getArrayAttr(operands));
}

void ModuleGen::addMetadata(mlir::Operation *target, llvm::StringRef kind,
                            cir::MDNodeAttr node) {
  mlir::NamedAttrList list;
  if (mlir::Attribute old =
          target->getDiscardableAttr(CIRDialect::metadataAttrName))
    list = mlir::cast<mlir::DictionaryAttr>(old);
  list.set(kind, node);
  target->setDiscardableAttr(CIRDialect::metadataAttrName,
                             list.getDictionary(context));
}

void ModuleGen::addLLVMAttr(mlir::Operation *target, llvm::StringRef name,
                            mlir::Attribute value) {
  mlir::NamedAttrList list;
  if (mlir::Attribute old =
          target->getDiscardableAttr(CIRDialect::llvmAttrsAttrName))
    list = mlir::cast<cir::LLVMAttrsAttr>(old).getEntries();
  list.set(name, value ? value : attrs.getUnitAttr());
  target->setDiscardableAttr(
      CIRDialect::llvmAttrsAttrName,
      cir::LLVMAttrsAttr::get(context, list.getDictionary(context)));
}

mlir::Attribute ModuleGen::convertMetadata(const llvm::Metadata *metadata) {
  if (const auto *string = dyn_cast_or_null<llvm::MDString>(metadata))
    return attrs.getStringAttr(string->getString());
  if (const auto *integer =
          llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(metadata))
    return attrs.getIntegerAttr(attrs.getIntegerType(integer->getBitWidth()),
                                integer->getValue());
  if (const auto *real =
          llvm::mdconst::dyn_extract_or_null<llvm::ConstantFP>(metadata);
      real && real->getType()->isDoubleTy())
    return attrs.getF64FloatAttr(real->getValue().convertToDouble());
  if (const auto *array =
          llvm::mdconst::dyn_extract_or_null<llvm::ConstantDataArray>(metadata);
      array && array->getElementType()->isIntegerTy(32))
    return attrs.getDenseI32ArrayAttr(llvm::map_to_vector(
        llvm::seq(array->getNumElements()), [&](uint64_t index) {
          return int32_t(array->getElementAsInteger(index));
        }));
  const auto *tuple = dyn_cast_or_null<llvm::MDTuple>(metadata);
  if (!tuple)
    return {};
  llvm::SmallVector<mlir::Attribute> operands;
  for (const llvm::MDOperand &operand : tuple->operands())
    if (!operands.emplace_back(convertMetadata(operand)))
      return {};
  return getNode(operands);
}

void ModuleGen::addNamedMetadata(const llvm::Module &source) {
  for (const llvm::NamedMDNode &named : source.named_metadata()) {
    // CIRGen describes the unit itself.
    if (named.getName() == "llvm.dbg.cu" || named.getName() == "llvm.gcov")
      continue;
    llvm::SmallVector<mlir::Attribute> nodes;
    // CIRGen may have linker options of its own.
    auto own =
        op->getAttrOfType<mlir::DictionaryAttr>(CIRDialect::metadataAttrName);
    if (auto list = own ? own.getAs<cir::MDNodeAttr>(named.getName()) : nullptr)
      llvm::append_range(nodes, list.getOperands());
    for (const llvm::MDNode *node : named.operands())
      if (!nodes.emplace_back(convertMetadata(node)))
        return unsupported({}, "a flag that adds such a node to '" +
                                   named.getName() + "'");
    if (!nodes.empty())
      addMetadata(op, named.getName(), getNode(nodes));
  }
}

/// Coverage is counted by line, so it needs the lines even without `-g`.
static bool needsDebugInfo(const CodeGenOptions &opts) {
  return opts.getDebugInfo() != llvm::codegenoptions::NoDebugInfo ||
         !opts.CoverageNotesFile.empty() || !opts.CoverageDataFile.empty();
}

void ModuleGen::run(const ParsedDecls &parsed) {
  if (lang.CPlusPlus) {
    vtables = std::make_unique<VTables>(*this);
    typeInfos = std::make_unique<TypeInfos>(*this);
    staticObjects = std::make_unique<StaticObjects>(*this);
  }
  if (needsDebugInfo(opts))
    debug = std::make_unique<DebugInfo>(*this);
  if (opts.hasProfileClangInstr() || opts.hasProfileClangUse())
    profiles = std::make_unique<Profiles>(*this);
  definitions.emitAll(parsed);
  if (debug)
    debug->finish();
  if (shader && debug)
    addMetadata(op, "llvm.module.flags",
                getNode(getNode(
                    {attrs.getI32IntegerAttr(llvm::Module::Warning),
                     attrs.getStringAttr("Debug Info Version"),
                     attrs.getI32IntegerAttr(llvm::DEBUG_METADATA_VERSION)})));
  if (shader || hasFailed())
    return;
  if (profiles)
    profiles->noteUnused(parsed);
  const llvm::Module &empty = classifier.takeEmptyModule();
  addNamedMetadata(empty);
  if (profiles)
    profiles->importCoverage(empty);
}

GeneratedModule CIRGen::generateModule(CompilerInstance &compiler,
                                       mlir::MLIRContext &context,
                                       llvm::LLVMContext &llvmContext,
                                       llvm::StringRef name,
                                       bool tracksLocations) {
  if (compiler.getASTContext().getLangOpts().CPlusPlus) {
    DiagnosticsEngine &diags = compiler.getDiagnostics();
    diags.Report(
        diags.getCustomDiagID(DiagnosticsEngine::Error,
                              "CIR for C++ needs the parser's declarations"));
    return {};
  }
  ParsedDecls parsed;
  llvm::append_range(
      parsed.decls, compiler.getASTContext().getTranslationUnitDecl()->decls());
  return generateModule(compiler, parsed, context, llvmContext, name,
                        tracksLocations);
}

GeneratedModule CIRGen::generateModule(CompilerInstance &compiler,
                                       const ParsedDecls &parsed,
                                       mlir::MLIRContext &context,
                                       llvm::LLVMContext &llvmContext,
                                       llvm::StringRef name,
                                       bool tracksLocations) {
  if (compiler.getCodeGenOpts().CoverageMapping && !parsed.coverage) {
    DiagnosticsEngine &diags = compiler.getDiagnostics();
    diags.Report(diags.getCustomDiagID(
        DiagnosticsEngine::Error,
        "'-fcoverage-mapping' needs what 'watchForCoverage' returns"));
    return {};
  }
  context.loadDialect<CIRDialect>();
  mlir::Builder attrs(&context);
  const TargetInfo &target = compiler.getTarget();
  const CodeGenOptions &opts = compiler.getCodeGenOpts();
  mlir::OwningOpRef<mlir::ModuleOp> op = mlir::ModuleOp::create(
      mlir::FileLineColLoc::get(&context, name, 0, 0), name);
  (*op)->setAttr(
      CIRDialect::langAttrName,
      cir::SourceLanguageAttr::get(
          &context, parsed.shader ? cir::SourceLanguage::HLSL
                    : compiler.getASTContext().getLangOpts().CPlusPlus
                        ? cir::SourceLanguage::CXX
                        : cir::SourceLanguage::C));
  // A shader has no calling convention.
  if (parsed.shader)
    (*op)->setAttr(CIRDialect::loweredAttrName, attrs.getUnitAttr());
  (*op)->setAttr(CIRDialect::tripleAttrName,
                 attrs.getStringAttr(target.getTriple().str()));
  if (!target.getABI().empty())
    (*op)->setAttr(CIRDialect::targetABIAttrName,
                   attrs.getStringAttr(target.getABI()));
  if (opts.OptimizationLevel)
    (*op)->setAttr(CIRDialect::optInfoAttrName,
                   cir::OptInfoAttr::get(&context, opts.OptimizationLevel,
                                         opts.OptimizeSize));
  cir::setDataLayout(*op, llvm::DataLayout(target.getDataLayoutString()),
                     llvm::Align(target.getBitIntMaxAlign() / 8));

  auto generator = std::make_unique<ModuleGen>(
      compiler, *op, llvmContext, tracksLocations || needsDebugInfo(opts),
      parsed);
  generator->run(parsed);
  if (generator->hasFailed())
    return {};
  return {std::move(op),
          [places = generator->definitions.locateAll()](StringRef symbol) {
            return places.lookup(symbol);
          }};
}
