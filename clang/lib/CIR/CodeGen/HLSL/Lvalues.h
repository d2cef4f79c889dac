//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What a shader reads and writes: an object or a texel, or some of its lanes.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_LVALUES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_LVALUES_H

#include "Numbers.h"
#include "clang/AST/HLSLTypes.h"

namespace clang::CIRGen::hlsl {

/// The pointers that a resource is made of.
struct Handle {
  Value descriptor, counter = {};
};

struct Texel {
  shader::Resource texture;
  Value image;
  /// The plane is a level of detail or a sample.
  Number position, plane;
};

struct Lvalue {
  static Lvalue of(const Place &object) {
    return {object.type, object.type, object};
  }

  QualType type;
  /// The whole is in one of the next three.
  QualType whole;
  Place object = {};
  std::optional<Texel> texel = {};
  Rows value = {};
  /// The scalars of the whole, counted by row. None stands for all.
  llvm::SmallVector<unsigned, 4> picks = {};
  /// Picks one of those at run time.
  Number index = {};
  /// No other thread sees it, so a write to a lane may rewrite the others.
  bool isPrivate = false;
  bool isPrecise = false;
  /// It is the position that `-fvk-invert-y` negates a lane of.
  bool invertsY = false;
  /// The object is a copy, which this sends on.
  std::function<void()> onWritten = {};
};

Lvalue emitLvalue(FunctionGen &f, const Expr *e);
/// The same for one that is to be written.
Lvalue emitTarget(FunctionGen &f, const Expr *e);
/// Emits the assignment \p e, and returns what it wrote.
Lvalue emitAssigned(FunctionGen &f, const CallExpr *e);
Rows read(FunctionGen &f, const Lvalue &source);
void write(FunctionGen &f, const Lvalue &target, const Rows &value);
/// Returns the object, or else a copy.
Place toPlace(FunctionGen &f, const Lvalue &source);
/// Writes a value of any type, converting it to that of \p target.
void assign(FunctionGen &f, const Lvalue &target, const Place &source);
/// Returns the address of a scalar, or null if it is no part of an object.
Value getAddress(FunctionGen &f, const Lvalue &scalar);

/// Evaluates a scalar, a vector or a matrix.
Rows emitRows(FunctionGen &f, const Expr *e);
Rows loadRows(FunctionGen &f, const Place &place);
void storeRows(FunctionGen &f, const Rows &rows, const Place &place);
Address getElement(FunctionGen &f, Address array, Value index);
Place getElement(FunctionGen &f, const Place &array, Value index);
/// Visits each scalar and vector that \p object is stored as.
void forEachRow(FunctionGen &f, Address object,
                llvm::function_ref<void(Address)> visit);

/// Visits the bases and the fields of \p record.
void forEachPart(FunctionGen &f, const Place &record,
                 llvm::function_ref<void(const Place &)> visit);
QualType getArrayOf(const ASTContext &ast, QualType element, uint64_t count);

// In Flattening.cpp.

/// These convert as a cast does.
Rows convertRows(FunctionGen &f, const Rows &rows, QualType from, QualType to);
void convertObject(FunctionGen &f, const Place &source, const Place &dest);
/// Returns the scalars of \p items, in order, as a \p type. An aggregate other
/// than a matrix goes to \p dest.
Rows flatten(FunctionGen &f, llvm::ArrayRef<const Expr *> items, QualType type,
             const Place &dest);
Rows flatten(FunctionGen &f, const Rows &scalars, QualType type,
             const Place &dest);
Rows getScalars(FunctionGen &f, const Place &source);
/// Returns null for a type that has no such constants.
mlir::TypedAttr getConstant(ModuleGen &module, llvm::ArrayRef<APValue> scalars,
                            QualType type);

// In Textures.cpp and Buffers.cpp.

/// Returns what a texture of \p element has four of.
QualType getTexelLane(const ASTContext &ast, QualType element);
Number readTexel(FunctionGen &f, const Texel &texel);
void writeTexel(FunctionGen &f, const Texel &texel, Number lanes);
Place getBufferElement(FunctionGen &f, Value buffer, QualType type,
                       Value index);

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_LVALUES_H
