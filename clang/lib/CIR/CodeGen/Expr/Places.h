//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Places, which C calls lvalues: finding them, reading them and writing them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_PLACES_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_PLACES_H

#include "Function/Builder.h"
#include "Types/Aliasing.h"
#include "clang/AST/Expr.h"

namespace clang::CIRGen {

class FunctionGen;

struct Place {
  enum Kind : uint8_t {
    Object,
    /// `address` is that of the storage unit.
    BitField,
    /// `address` is that of the vector, and `index` picks one element.
    VectorElement,
    /// `address` is that of the vector, and `detail` picks some elements.
    VectorLanes,
    /// A global register variable, named by `detail`.
    Register
  };

  /// How much of its type's size an object has to itself.
  enum Extent : uint8_t {
    Whole,
    /// Other objects may lie in its tail padding.
    Overlapping,
    /// That, and its virtual bases are elsewhere.
    Base
  };

  Place() = default;
  Place(Address address, QualType type, AccessPath path = {})
      : address(address), type(type), path(path) {}
  bool isVolatile() const { return type.isVolatileQualified(); }
  /// Returns a part of this object that no path of fields leads to.
  Place getPart(Address at, QualType partType) const {
    Place part(at, partType, {nullptr, 0, path.mayAlias});
    part.isAlignedByType = isAlignedByType;
    return part;
  }

  Kind kind = Object;
  Extent extent = Whole;
  /// Only a pointer's type gives the alignment, so a cast may overrule it.
  bool isAlignedByType = false;
  Address address;
  QualType type;
  AccessPath path;
  Value index;
  /// The `#cir.bitfield_info`, the lanes, or the register's name.
  mlir::Attribute detail;
};

/// \p e may also be an aggregate that is no lvalue, which gets a temporary.
Place emitPlace(FunctionGen &f, const Expr *e);
Place getField(FunctionGen &f, const Place &record, const FieldDecl *field);
/// Returns the object of \p type that a pointer or a reference leads to.
Place getReferent(FunctionGen &f, Value pointer, QualType type);
/// Returns what \p place refers to if it holds a reference, and else itself.
Place followReference(FunctionGen &f, const Place &place);
/// Returns the bytes of \p place that may be written. They are null for an
/// empty class, which has none.
Address getOwnBytes(FunctionGen &f, const Place &place);
/// Emits the pointer \p e, and returns the object that it points to.
Place emitPointee(FunctionGen &f, const Expr *e);
/// Emits the pointer \p e, with the alignment that its form shows.
inline Address emitPointer(FunctionGen &f, const Expr *e) {
  return emitPointee(f, e).address;
}
/// Returns the alignment \p count elements away from an address that has the
/// alignment \p start.
llvm::Align getStepAlign(FunctionGen &f, llvm::Align start, QualType element,
                         const Expr *count);

/// Reads any place, atomically if its type is atomic. The value of an atomic
/// type is that of the plain type.
Value load(FunctionGen &f, const Place &place);
/// Writes any place, and returns the value that it then has. The store that
/// initialises an atomic object is not atomic.
Value store(FunctionGen &f, Value value, const Place &place,
            bool isInit = false);
/// Copies one aggregate to another, not atomically.
void copy(FunctionGen &f, const Place &dest, const Place &source);

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_PLACES_H
