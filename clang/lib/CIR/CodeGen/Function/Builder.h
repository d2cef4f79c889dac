//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes CIR ops, knowing nothing of the AST. Every region that it makes has one
// block.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_BUILDER_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_BUILDER_H

#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/Support/Alignment.h"

namespace clang::CIRGen {

using mlir::Value;

/// A pointer, and the alignment that is known of it.
struct Address {
  Value pointer;
  llvm::Align align;

  explicit operator bool() const { return !!pointer; }
  mlir::Type getElementType() const { return cir::getPointee(pointer); }
};

class Builder : public mlir::OpBuilder {
public:
  explicit Builder(mlir::MLIRContext *context);

  /// Appends an op with at most one result, and leaves its attributes to the
  /// caller. This is several times as fast as `OpT::create`.
  template <typename OpT>
  OpT make(mlir::Type result = {}, mlir::ValueRange operands = {},
           unsigned numRegions = 0) {
    ensureReachable();
    OpT op(insert(createDetached(mlir::TypeID::get<OpT>(), result, operands,
                                 numRegions)));
    terminated = OpT::template hasTrait<mlir::OpTrait::IsTerminator>();
    numJumps += llvm::is_one_of<OpT, cir::ReturnOp, cir::BreakOp,
                                cir::ContinueOp, cir::GotoOp>::value;
    return op;
  }
  mlir::Operation *createDetached(mlir::TypeID kind, mlir::Type result,
                                  mlir::ValueRange operands,
                                  unsigned numRegions = 0);

  /// Returns whether the block is still open: it has no terminator.
  bool isReachable() const { return !terminated; }
  /// Lets ops follow a jump, by moving the jump into a scope of its own.
  void ensureReachable() {
    if (terminated)
      reopen();
  }

  /// Goes on in a new block of \p region.
  void openRegion(mlir::Region &region);
  /// Goes on at the end of \p block, which has no terminator.
  void resume(mlir::Block &block) {
    setInsertionPointToEnd(&block);
    terminated = false;
  }
  /// Ends the current region with a yield if it is open, and goes on after its
  /// op.
  void closeRegion(mlir::ValueRange results = {});
  /// Replaces the op of the current region by what the region holds.
  void dissolveRegion();
  /// Puts what \p emit emits in front of \p op, and goes on as before.
  void insertBefore(mlir::Operation *op, llvm::function_ref<void()> emit);
  void createWhile(llvm::function_ref<Value()> test,
                   llvm::function_ref<void()> body);
  void createIf(Value condition, llvm::function_ref<void()> then,
                llvm::function_ref<void()> otherwise = {});
  /// Without a \p type, the arms and the result are null.
  Value createTernary(Value condition, mlir::Type type,
                      llvm::function_ref<Value()> onTrue,
                      llvm::function_ref<Value()> onFalse);

  Value getConstant(mlir::TypedAttr value);
  Value getInt(mlir::Type type, int64_t value) {
    return getConstant(cir::getIntAttr(type, value));
  }
  Value getBool(bool value) {
    return getConstant(cir::BoolAttr::get(boolType, value));
  }
  Value getZero(mlir::Type type) { return getConstant(cir::getZeroAttr(type)); }
  Value getPoison(mlir::Type type) {
    return getConstant(cir::PoisonAttr::get(type));
  }
  mlir::IntegerAttr getAlignAttr(llvm::Align align);

  /// These give an op on floats the current `fpAttrs`.
  template <typename OpT> OpT createUnary(Value input) {
    return withFP(make<OpT>(input.getType(), input));
  }
  template <typename OpT> OpT createBinary(Value lhs, Value rhs) {
    return withFP(make<OpT>(lhs.getType(), {lhs, rhs}));
  }
  template <typename OpT> OpT withFP(OpT op) {
    if (fpAttrs)
      addFPAttrs(op);
    return op;
  }
  /// Returns \p value itself if it has \p type already.
  Value createCast(cir::CastKind kind, Value value, mlir::Type type);
  Value createBitcast(Value value, mlir::Type type);
  /// Converts an integer or a bool to an integer of another type.
  Value createIntCast(Value value, mlir::Type type);
  Value createCompare(cir::CmpOpKind kind, Value lhs, Value rhs);
  Value createSelect(Value condition, Value onTrue, Value onFalse);
  Value createShift(bool left, Value value, Value amount);
  /// \p name is without `llvm.`, and \p result is null for none.
  cir::LLVMIntrinsicCallOp createIntrinsic(llvm::StringRef name,
                                           mlir::Type result,
                                           mlir::ValueRange args);

  /// Returns the same address, as a pointer to \p element.
  Address retype(Address address, mlir::Type element);
  Address createMember(Address record, unsigned index, uint64_t offset,
                       mlir::StringAttr name);
  cir::PtrStrideOp createStride(Value pointer, Value count);
  Address createByteOffset(Address address, int64_t bytes);
  cir::LoadOp createLoad(Address address);
  cir::StoreOp createStore(Value value, Address address);
  cir::MemSetOp createMemSet(Address dest, Value byte, Value size);
  cir::MemCpyOp createMemCpy(Address dest, Address source, Value size);

  /// The location of the ops to come.
  mlir::Location loc;
  /// `cir.fastmath` and `cir.fenv` for the ops to come, or null.
  mlir::DictionaryAttr fpAttrs;
  /// An address may leave its object, or wrap around.
  bool pointersWrap = false;
  /// How many returns and other jumps have been made.
  unsigned numJumps = 0;
  const mlir::Type boolType, voidType, byteType, voidPtrType;

private:
  void reopen();
  void addFPAttrs(mlir::Operation *op);

  mlir::DictionaryAttr noAttrs;
  mlir::IntegerAttr alignAttrs[33];
  cir::CastKindAttr castAttrs[cir::getMaxEnumValForCastKind() + 1];
  bool terminated = false;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_FUNCTION_BUILDER_H
