//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds a shader's entry points and exports, from which all else is emitted.
//
//===----------------------------------------------------------------------===//

#include "ShaderGen.h"
#include "Module/Linkage.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using shader::Annotation;

ShaderGen::ShaderGen(ModuleGen &module, const ParsedShader &parsed,
                     llvm::LLVMContext &context)
    : options(parsed.options), order(parsed.order), folder(module.ast),
      uniforms(module), globals(module),
      hasPrecise(module.ast.Idents.find("precise") != module.ast.Idents.end()),
      module(module), context(context) {}

bool ShaderGen::mentions(llvm::StringRef word) const {
  return module.ast.Idents.find(word) != module.ast.Idents.end();
}

llvm::spirv::DataType ShaderGen::describe(QualType type,
                                          llvm::spirv::Packing rule,
                                          const DeclaratorDecl *decl) const {
  return shader::describe(module.ast, type, order,
                          decl ? order.isRowMajor(*decl) : order.Default, rule);
}

void ShaderGen::noteRequirements(const Decl &decl) {
  for (Annotation given : Annotation::all(decl)) {
    if (given.getName() == "vk::ext_capability")
      capabilities.push_back(spv::Capability(given.getNumber(0)));
    if (given.getName() == "vk::ext_extension")
      extensions.emplace_back(given.getString(0));
  }
}

void ShaderGen::addEntryPoint(llvm::ArrayRef<const FunctionDecl *> functions) {
  const std::string &name = module.target.getTargetOpts().HLSLEntry;
  const SourceManager &sources = module.ast.getSourceManager();
  const FunctionDecl *found = nullptr;
  for (const FunctionDecl *function : functions) {
    if (isa<CXXMethodDecl>(function) || function->isTemplateInstantiation() ||
        function->getQualifiedNameAsString() != name)
      continue;
    if (std::exchange(found, function))
      return module.error(function->getLocation(),
                          "the entry point '" + name + "' is overloaded");
  }
  if (!found)
    return module.error(sources.getLocForStartOfFile(sources.getMainFileID()),
                        "the shader has no entry point '" + name +
                            "'; -E gives its name");
  llvm::StringRef profile = llvm::Triple::getEnvironmentTypeName(
      module.target.getTriple().getEnvironment());
  const StageInfo *stage = StageInfo::find(profile);
  Annotation own = Annotation::of(*found, "shader");
  if (!stage || (own && own.getString(0) != profile))
    return module.error(found->getLocation(),
                        "'" + name + "' is not a " + profile + " shader");
  entries.emplace_back(module, *found, *stage, functions);
}

void ShaderGen::addLibrary(llvm::ArrayRef<const FunctionDecl *> functions) {
  for (const FunctionDecl *function : functions) {
    if (Annotation own = Annotation::of(*function, "shader")) {
      const StageInfo *stage = StageInfo::find(own.getString(0));
      if (!stage || isa<CXXMethodDecl>(function))
        return module.error(own.getLoc(), "this cannot be a '" +
                                              own.getString(0) + "' shader");
      entries.emplace_back(module, *function, *stage, functions);
    } else if (Annotation::of(*function, "export")) {
      globals.addConstructor();
      setLinkage(module,
                 mlir::cast<cir::FuncOp>(module.symbols.get(function).op),
                 LinkageKind::ExternalLinkage);
    }
  }
}

void ShaderGen::begin(llvm::ArrayRef<const DeclaratorDecl *> all) {
  llvm::SmallVector<const VarDecl *> variables;
  llvm::SmallVector<const FunctionDecl *> functions;
  for (const DeclaratorDecl *decl : all) {
    if (const auto *variable = dyn_cast<VarDecl>(decl))
      variables.push_back(variable);
    else
      functions.push_back(cast<FunctionDecl>(decl));
  }
  globals.declare(variables);
  if (module.hasFailed())
    return;
  if (module.target.getTriple().getEnvironment() == llvm::Triple::Library)
    addLibrary(functions);
  else
    addEntryPoint(functions);
}

void ShaderGen::finish() {
  for (hlsl::EntryPoint &entry : entries)
    if (!module.hasFailed())
      entry.define();
}
