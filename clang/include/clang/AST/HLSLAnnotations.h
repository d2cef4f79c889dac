//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How a shader's AST holds what C++ has no word for. The token filter turns
// semantics, registers, modifiers and attributes into annotations, and the
// typing rules turn HLSL's operations into calls of builtins.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_AST_HLSLANNOTATIONS_H
#define STRUT_CLANG_AST_HLSLANNOTATIONS_H

#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include <map>

namespace clang::shader {

class Annotation {
public:
  static constexpr llvm::StringLiteral Prefix = "hlsl.";

  explicit Annotation(const AnnotateAttr *Source = nullptr) : Source(Source) {}
  static Annotation of(const Decl &D, StringRef Name);
  static SmallVector<Annotation, 2> all(const Decl &D);

  explicit operator bool() const { return Source; }
  StringRef getName() const {
    return Source->getAnnotation().drop_front(Prefix.size());
  }
  SourceLocation getLoc() const { return Source->getLocation(); }
  unsigned size() const { return Source->args_size(); }
  const Expr *getArgument(unsigned Index) const {
    return Source->args_begin()[Index];
  }
  /// These give \p Otherwise, or nothing, for an argument of another kind.
  uint32_t getNumber(unsigned Index, uint32_t Otherwise = 0) const;
  StringRef getString(unsigned Index) const;

private:
  const AnnotateAttr *Source;
};

/// An attribute or a modifier that the filter knows.
struct AttributeRule {
  enum Subject {
    Global = 1,
    Field = 2,
    Parameter = 4,
    Function = 8,
    Local = 16,
    Type = 32,
    /// These stand before statements, or mean nothing for SPIR-V.
    Loop = 64,
    Branch = 128,
    Ignored = 256,
  };

  /// The case of \p Name does not matter, and it includes any `vk::`.
  static const AttributeRule *find(StringRef Name);

  llvm::StringLiteral Name;
  unsigned Subjects;
  /// `n` for a number and `s` for a string. Those after `?` are optional.
  llvm::StringLiteral Arguments = "";
  /// It is written as a word before the type.
  bool IsModifier = false;
};

enum class Storage {
  Local,
  /// Each thread's own, for the length of the shader.
  Static,
  GroupShared,
  /// The host gives its value: a constant, or a resource.
  Uniform,
};
Storage getStorage(const VarDecl &Variable);
/// Returns the declaration that has the name and the attributes of the
/// `cbuffer` or `tbuffer` that \p D is in, or null.
const Decl *getBuffer(const Decl &D);
bool isInLibrary(const Decl &D);
/// Returns the name of the builtin that \p E calls, or nothing.
StringRef getBuiltinName(const Expr *E);
/// Returns whether \p E is an assignment, or a `++` or `--` before its operand.
/// Those can be written to in turn.
bool givesItsTarget(const Expr *E);
/// Returns `vertices`, `indices` or `primitives`, if \p D is marked as one.
StringRef getMeshRole(const Decl &D);

/// Computes the scalars of constant vectors, matrices and aggregates, which
/// Clang's evaluator sees as calls.
class ConstantFolder {
public:
  explicit ConstantFolder(const ASTContext &Context) : Context(Context) {}

  /// Appends them, or returns false.
  bool fold(const Expr *E, SmallVectorImpl<APValue> &Scalars);
  /// Returns null unless \p Variable is a constant with a known value.
  const SmallVectorImpl<APValue> *fold(const VarDecl &Variable);

  APValue convert(const APValue &Scalar, QualType To) const;
  Expr *createLiteral(const APValue &Scalar, QualType Ty,
                      SourceLocation Loc) const;

private:
  /// Finds the scalars of a part of a constant without copying the rest.
  std::optional<ArrayRef<APValue>> findPart(const Expr *E);
  bool foldCall(const CallExpr &Call, StringRef Name,
                SmallVectorImpl<APValue> &Scalars);

  const ASTContext &Context;
  std::map<const VarDecl *, std::optional<SmallVector<APValue, 0>>> Variables;
};

} // namespace clang::shader

#endif // STRUT_CLANG_AST_HLSLANNOTATIONS_H
