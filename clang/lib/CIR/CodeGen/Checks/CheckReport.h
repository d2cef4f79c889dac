//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What happens when a run-time check fails: a call of the UBSan run-time
// library with a description of the place, or a trap.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_CHECKREPORT_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_CHECKREPORT_H

#include "Function/Builder.h"
#include "Module/Symbols.h"
#include "clang/AST/Type.h"
#include "clang/Basic/Sanitizers.h"

namespace clang {
class MangleContext;
} // namespace clang

namespace clang::CIRGen {

class FunctionGen;
class ModuleGen;

/// An entry point of the run-time library.
struct Handler {
  llvm::StringLiteral name;
  /// The operand of `llvm.ubsantrap`, by which a debugger names the check.
  uint8_t trapCode;
  /// The entry point has the suffix `_v1`.
  bool isRevised = false;
  bool returns = true;
  /// It returns if it finds nothing wrong, even under `-fno-sanitize-recover`.
  bool mayAcquit = false;
};

/// The constants that the checks of a module share.
class CheckData {
public:
  explicit CheckData(ModuleGen &module);
  ~CheckData();

  /// An invalid \p loc gives a position without a file.
  mlir::TypedAttr getPosition(SourceLocation loc);
  /// Returns the address of the library's description of \p type.
  mlir::TypedAttr getDescriptor(QualType type);
  /// Returns the number that stands for a function type in its prologue.
  uint32_t getHash(QualType type);
  mlir::TypedAttr getRecord(ArrayRef<mlir::Attribute> members);
  /// Returns the address of a new global that holds \p value.
  mlir::TypedAttr addGlobal(mlir::TypedAttr value, bool isConstant);

private:
  mlir::TypedAttr getBytes(StringRef text);
  mlir::Type getAddressType() const;

  ModuleGen &module;
  std::unique_ptr<MangleContext> mangler;
  llvm::DenseMap<const char *, mlir::TypedAttr> files;
  llvm::DenseMap<QualType, mlir::TypedAttr> descriptors;
};

/// One check in the making. Its description starts with the position \p loc.
class Check {
public:
  Check(FunctionGen &f, const Handler &handler, SourceLocation loc);

  /// Adds a way to fail, which the sanitizer \p kind looks for.
  Check &failsIf(SanitizerMask kind, Value condition);
  /// These add to the description.
  Check &position(SourceLocation loc);
  Check &type(QualType type);
  Check &number(unsigned width, uint64_t value);
  Check &address(Symbol symbol);
  /// Emits the check, if it has a way to fail. The report shows \p operands.
  void emit(ArrayRef<Value> operands = {});

private:
  enum Response { Trap, Abort, Recover, NumResponses };

  void report(Response response, ArrayRef<Value> operands);
  Value toHandle(Value operand);

  FunctionGen &f;
  const Handler &handler;
  Value failures[NumResponses];
  bool mayMerge = true;
  /// The description is only made if a report needs it.
  SmallVector<std::variant<SourceLocation, QualType, mlir::TypedAttr>, 5> data;
};

inline Value isZero(Builder &b, Value value) {
  return b.createCompare(cir::CmpOpKind::eq, value, b.getZero(value.getType()));
}

/// Traps as \p handler's check does, if \p condition holds.
void emitTrapIf(FunctionGen &f, Value condition, const Handler &handler,
                bool mayMerge = false);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_CHECKS_CHECKREPORT_H
