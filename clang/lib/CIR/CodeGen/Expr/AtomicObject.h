//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An object that is accessed atomically, by instructions or through the run-
// time library.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ATOMICOBJECT_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ATOMICOBJECT_H

#include "Function/FunctionGen.h"

namespace clang::CIRGen {

/// The accesses deal in the object's *bits*, padding included: a pointer, an
/// integer, or an array of bytes if only the library knows that size.
class AtomicObject {
public:
  using Order = cir::MemOrder;
  static constexpr Order seqCst = Order::SequentiallyConsistent;

  /// The type of \p place need not be atomic.
  AtomicObject(FunctionGen &f, const Place &place);

  Value toBits(Value value);
  Value fromBits(Value bits);
  /// These access an ordinary object of the plain type.
  Value readBits(Address source);
  void writeBits(Value bits, Address dest);

  Value load(Order order);
  void store(Value bits, Order order);
  Value exchange(Value bits, Order order);
  /// Returns the old bits, and whether they were \p expected and so replaced.
  std::pair<Value, Value> compareExchange(Value expected, Value desired,
                                          Order success, Order failure,
                                          bool isWeak = false);

  /// Returns the type that `fetch` computes in, or null if there is none.
  mlir::Type getNumberType() const;
  /// Applies \p kind in the type of \p operand, and returns the old number or
  /// the new.
  Value fetch(cir::AtomicFetchKind kind, Value operand, Order order,
              bool returnsOld);

  uint64_t getSize() const { return size; }
  mlir::Type getValueType() const { return valueType; }

private:
  bool needsLibrary() const { return mlir::isa<cir::ArrayType>(bitsType); }
  bool isCastable() const;
  Address createBuffer(Value bits = {});
  Value callLibrary(llvm::StringRef name, QualType result,
                    llvm::ArrayRef<Address> buffers,
                    llvm::ArrayRef<Order> orders);
  Address getAs(mlir::Type type) { return f.builder.retype(address, type); }
  template <typename OpT> OpT describe(OpT op);

  FunctionGen &f;
  Address address;
  uint64_t size;
  mlir::Type valueType, bitsType;
  bool isVolatile;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_EXPR_ATOMICOBJECT_H
