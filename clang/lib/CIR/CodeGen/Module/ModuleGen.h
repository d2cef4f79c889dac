//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What all of CIRGen shares while it turns one translation unit into a module.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_MODULEGEN_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_MODULEGEN_H

#include "AttributeCheck.h"
#include "Definitions.h"
#include "FunctionAttributes.h"
#include "Literals.h"
#include "Symbols.h"
#include "Types/Aliasing.h"
#include "Types/TypeGen.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/TargetInfo.h"

namespace llvm {
class Metadata;
} // namespace llvm

namespace clang::CIRGen {

class CheckData;
class DebugInfo;
class Profiles;
class ShaderGen;
class StaticObjects;
class TypeInfos;
class VTables;

class ModuleGen {
public:
  /// Without \p tracksLocations, an op has the location of its function.
  ModuleGen(CompilerInstance &compiler, mlir::ModuleOp op,
            llvm::LLVMContext &llvmContext, bool tracksLocations,
            const ParsedDecls &parsed);
  ~ModuleGen();
  void run(const ParsedDecls &parsed);

  mlir::Location getLoc(SourceLocation loc);
  /// Reports that the construct \p what is not supported. Only the first error
  /// is shown. The caller goes on with any value of the right type.
  void unsupported(SourceLocation loc, const llvm::Twine &what);
  void error(SourceLocation loc, const llvm::Twine &message);
  bool hasFailed() const { return diags.hasErrorOccurred(); }
  bool optimizes() const { return opts.OptimizationLevel > 0; }
  /// Returns whether the program's \p cleanup also runs during unwinding.
  bool unwindsThrough(SourceLocation cleanup);

  uint64_t getSize(QualType type) const {
    return ast.getTypeSizeInChars(type).getQuantity();
  }
  /// Returns the alignment of an object of \p type, which may be incomplete.
  llvm::Align getAlign(QualType type) const;
  /// The same for what a pointer or a reference leads to, which may be a base.
  llvm::Align getPointeeAlign(QualType type) const;
  /// Returns the type of a function of the compiler's run-time library.
  QualType getRuntimeType(QualType result, llvm::ArrayRef<QualType> parameters,
                          bool isNothrow = false) const;

  CheckData &getCheckData();
  cir::MDNodeAttr getNode(llvm::ArrayRef<mlir::Attribute> operands);
  /// Returns null for metadata that `#cir.md` cannot hold.
  mlir::Attribute convertMetadata(const llvm::Metadata *metadata);
  /// Adds \p node to the `cir.metadata` of \p op.
  void addMetadata(mlir::Operation *op, llvm::StringRef kind,
                   cir::MDNodeAttr node);
  /// Adds \p value, or else a flag, to the `cir.llvm_attrs` of \p op.
  void addLLVMAttr(mlir::Operation *op, llvm::StringRef name,
                   mlir::Attribute value = {});

  ASTContext &ast;
  const LangOptions &lang;
  const CodeGenOptions &opts;
  const TargetInfo &target;
  DiagnosticsEngine &diags;
  mlir::MLIRContext *const context;
  mlir::ModuleOp op;
  /// Makes attributes and types, but not ops.
  mlir::Builder attrs;
  const bool tracksLocations;
  /// What is being emitted, for an error about a type.
  SourceLocation current;

  /// Null unless the source is HLSL.
  std::unique_ptr<ShaderGen> shader;
  AttributeCheck attributes;
  TypeGen types;
  Classifier classifier;
  Aliasing aliasing;
  FunctionAttributes functionAttributes;
  Symbols symbols;
  Definitions definitions;
  Literals literals;
  /// These three are null in C.
  std::unique_ptr<VTables> vtables;
  std::unique_ptr<TypeInfos> typeInfos;
  std::unique_ptr<StaticObjects> staticObjects;
  /// Null without debug information.
  std::unique_ptr<DebugInfo> debug;
  /// Null unless a front-end profile is made or used.
  std::unique_ptr<Profiles> profiles;

private:
  void addNamedMetadata(const llvm::Module &source);

  std::pair<const char *, mlir::StringAttr> lastFile;
  std::unique_ptr<CheckData> checkData;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_MODULEGEN_H
