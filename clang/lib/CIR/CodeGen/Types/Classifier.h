//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Asks Clang's own classifier how a signature is passed. Its CodeGenModule is
// given no declarations, and emits no code.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_CLASSIFIER_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_CLASSIFIER_H

#include "clang/AST/CanonicalType.h"
#include "clang/CIR/Dialect/IR/CIRAttrs.h"
#include "llvm/IR/Attributes.h"

namespace llvm {
class Module;
} // namespace llvm

namespace clang {
class CodeGenerator;
class CompilerInstance;
class CoverageSourceInfo;
namespace CodeGen {
class ABIArgInfo;
class CGFunctionInfo;
} // namespace CodeGen
} // namespace clang

namespace clang::CIRGen {

class ModuleGen;

/// What is known of a call or a function from its types alone.
struct Signature {
  cir::ClassificationAttr classification;
  /// Null for C's convention.
  cir::CallingConvAttr convention;
  /// `llvm.noundef` and the like, or null if there are no arguments.
  mlir::ArrayAttr argAttrs;
  /// The widest vector on the wire, in bits.
  unsigned vectorWidth = 0;
  /// Something on the wire is a float or a vector.
  bool usesFloats = false;
  /// Every bit of the result on the wire is part of its value.
  bool hasWholeResult = false;
  /// The function's first argument is the address at which it is to construct
  /// its result, and it returns nothing.
  bool returnsInPlace = false;
  /// That, or an argument is passed in place.
  bool passesInPlace = false;
};

/// Adds to \p attrs what a reference to a \p type promises.
void describeReferent(ModuleGen &module, mlir::NamedAttrList &attrs,
                      QualType type);

class Classifier {
public:
  Classifier(ModuleGen &module, CompilerInstance &compiler,
             llvm::LLVMContext &context, CoverageSourceInfo *coverage);
  ~Classifier();

  /// Classifies a call of \p type whose arguments, variadic ones included,
  /// have the types \p args.
  const Signature &get(const FunctionType *type, llvm::ArrayRef<QualType> args);
  /// Classifies a call with just the parameters of \p type.
  const Signature &get(const FunctionType *type);
  /// Returns the type that a function has in CIR, with what it passes in place.
  cir::FuncType getType(const FunctionType *type);

  /// Returns whether an argument of \p type must stay where it was constructed.
  /// In CIR it is then an address, so that no lowering can copy it.
  bool isPassedInPlace(QualType type) const;

  /// Returns the bytes that an access to the bit-field \p field of a struct
  /// reads and writes, as an offset and a size.
  std::pair<uint64_t, uint64_t> getAccessUnit(const FieldDecl *field);
  /// Returns the attributes that the command line gives every function.
  llvm::AttributeSet getDefaultAttributes();
  /// Lets the module's flags know that \p type is in use.
  void noteType(QualType type);
  /// Adds a flag that is 1, and that is to agree with other modules'.
  void addModuleFlag(llvm::StringRef name);
  /// Notes a `#pragma comment` or `detect_mismatch`, which becomes metadata.
  void addLinkerPragma(Decl *pragma);
  /// Returns a module with no code, which has the flags and other named
  /// metadata that the command line asks for. It ends the classifier's work.
  const llvm::Module &takeEmptyModule();
  /// Returns Clang's generator, for `StockTables`.
  CodeGenerator &getGenerator() { return *generator; }

private:
  const Signature &getInShader(const FunctionType *type);
  mlir::Type convert(llvm::Type *type);
  mlir::abi::ArgClassification convert(const CodeGen::ABIArgInfo &info,
                                       QualType type);
  mlir::abi::ArgClassification passAddress(const CodeGen::ABIArgInfo &info,
                                           QualType type);
  bool isNoUndef(QualType type, const CodeGen::ABIArgInfo &info);

  ModuleGen &module;
  /// Null for a shader.
  std::unique_ptr<CodeGenerator> generator;
  llvm::DenseMap<const void *, std::unique_ptr<Signature>> signatures;
  llvm::DenseMap<const FunctionType *, const Signature *> byType;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_TYPES_CLASSIFIER_H
