//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins on memory: copies and fills, `alloca`, argument lists and the
// cache.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "CXX/Classes.h"
#include "CXX/NewDelete.h"
#include "Checks/Checks.h"
#include "Expr/CountedBy.h"
#include "Expr/Expressions.h"

using namespace clang;
using namespace clang::CIRGen;

//===----------------------------------------------------------------------===//
// Copies and fills
//===----------------------------------------------------------------------===//

static void createMemMove(Builder &builder, Address dest, Address source,
                          Value size) {
  Value to = builder.retype(dest, builder.voidType).pointer;
  Value from = builder.createBitcast(source.pointer, to.getType());
  auto op = builder.make<cir::MemMoveOp>({}, {to, from, size});
  op.setDstAlignmentAttr(builder.getAlignAttr(dest.align));
  op.setSrcAlignmentAttr(builder.getAlignAttr(source.align));
}

/// Evaluates the operands of a copy, and checks its two pointers.
static void checkCopy(BuiltinCall &call) {
  Value dest = call[0], source = call[1];
  checkCopied(call.f, call.e->getArg(0), dest, Access::Store);
  checkCopied(call.f, call.e->getArg(1), source, Access::Load);
}

static Value emitMemCpy(BuiltinCall &call) {
  checkCopy(call);
  call.builder.createMemCpy(call.getAddress(0), call.getAddress(1), call[2]);
  return call[0];
}

static Value emitMemPCpy(BuiltinCall &call) {
  Builder &builder = call.builder;
  emitMemCpy(call);
  return builder.createStride(
      builder.retype(call.getAddress(0), builder.byteType).pointer, call[2]);
}

static Value emitMemMove(BuiltinCall &call) {
  checkCopy(call);
  createMemMove(call.builder, call.getAddress(0), call.getAddress(1), call[2]);
  return call[0];
}

static Value emitBCopy(BuiltinCall &call) {
  createMemMove(call.builder, call.getAddress(1), call.getAddress(0), call[2]);
  return {};
}

static Value emitMemSet(BuiltinCall &call) {
  call.builder.createMemSet(call.getAddress(0), call[1], call[2]);
  return call[0];
}

static Value emitBZero(BuiltinCall &call) {
  Value size = call[1];
  call.builder.createMemSet(call.getAddress(0),
                            call.builder.getZero(call.builder.byteType), size);
  return {};
}

/// A `_chk` function needs no check if its size is known to fit its object.
template <BuiltinTable::Handler emit> static Value ifItFits(BuiltinCall &call) {
  Expr::EvalResult size, limit;
  bool fits = call.e->getArg(2)->EvaluateAsInt(size, call.f.ast) &&
              call.e->getArg(3)->EvaluateAsInt(limit, call.f.ast) &&
              size.Val.getInt().ule(limit.Val.getInt());
  return fits ? emit(call) : call.callLibrary();
}

/// Emits a copy or fill that never calls the library.
static Value emitInline(BuiltinCall &call) {
  Builder &builder = call.builder;
  Value size = call.f.getSize(call.getConstant(2)), source = call[1];
  if (mlir::isa<cir::IntType>(source.getType()))
    source = builder.createIntCast(source, builder.byteType);
  Value isVolatile = builder.getBool(false);
  builder.createIntrinsic(call.intrinsic, {},
                          {call[0], source, size, isVolatile});
  return {};
}

static Value emitCharMemChr(BuiltinCall &call) {
  return emitCallOf(call.f, call.e,
                    call.f.module.symbols.getNamed("memchr", call.callee));
}

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

/// A second argument is the alignment, in bits.
static Value emitUninitializedAlloca(BuiltinCall &call) {
  Builder &builder = call.builder;
  uint64_t bits = call.size() > 1 ? call.getConstant(1)
                                  : call.f.module.target.getSuitableAlign();
  auto op = builder.make<cir::AllocaOp>(cir::PointerType::get(builder.byteType),
                                        call[0]);
  op.setName("alloca");
  op.setAlignmentAttr(builder.getAlignAttr(llvm::Align(bits / 8)));
  return op;
}

static Value emitAlloca(BuiltinCall &call) {
  using Init = LangOptions::TrivialAutoVarInitKind;
  Builder &builder = call.builder;
  Value memory = emitUninitializedAlloca(call);
  Init init = call.f.module.lang.getTrivialAutoVarInit();
  if (init == Init::Uninitialized)
    return memory;
  // The pattern makes an address that is not mapped.
  bool isWide = call.f.module.target.getMaxPointerWidth() >= 64;
  int byte = init == Init::Zero ? 0 : isWide ? 0xAA : 0xFF;
  builder.createMemSet({memory, llvm::Align()},
                       builder.getInt(builder.byteType, byte), call[0]);
  return memory;
}

static Value emitAddressOf(BuiltinCall &call) {
  return emitPlace(call.f, call.e->getArg(0)).address.pointer;
}

static Value emitRelocation(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Value dest = call.builder.createBitcast(call[0], call.builder.voidPtrType);
  Value source = call.builder.createBitcast(call[1], call.builder.voidPtrType);
  Value size = f.getSize(
      f.module.getSize(call.e->getArg(0)->getType()->getPointeeType()));
  call.builder.make<cir::MemMoveOp>(
      {}, {dest, source, call.builder.createBinary<cir::MulOp>(call[2], size)});
  return call[0];
}

static Value emitFunctionStart(BuiltinCall &call) {
  FunctionGen &f = call.f;
  return f.getAddress(f.module.symbols.get(cast<FunctionDecl>(
      call.e->getArg(0)->getAsBuiltinConstantDeclRef(f.ast))));
}

static Value emitCountAddress(BuiltinCall &call) {
  const MemberExpr *member = asCountedMember(call.e->getArg(0));
  return member ? emitCount(call.f, member).address.pointer
                : call.builder.getZero(call.type);
}

template <bool isDynamic> static Value emitSizeOfObject(BuiltinCall &call) {
  return emitObjectSize(call.f, call.e->getArg(0), call.getConstant(1),
                        isDynamic);
}

//===----------------------------------------------------------------------===//
// The cache
//===----------------------------------------------------------------------===//

static Value emitNontemporalLoad(BuiltinCall &call) {
  Place source = call.getPointee(0);
  cir::LoadOp op = call.builder.createLoad(source.address);
  op.setNontemporal(true);
  op.setIsVolatile(source.isVolatile());
  return op;
}

static Value emitNontemporalStore(BuiltinCall &call) {
  Place dest = call.getPointee(1);
  cir::StoreOp op = call.builder.createStore(call[0], dest.address);
  op.setNontemporal(true);
  op.setIsVolatile(dest.isVolatile());
  return {};
}

static Value emitPrefetch(BuiltinCall &call) {
  constexpr unsigned keepInAllLevels = 3;
  auto op = call.builder.make<cir::PrefetchOp>({}, call[0]);
  op.setIsWrite(call.size() > 1 && call.getConstant(1));
  op.setLocality(call.size() > 2 ? call.getConstant(2) : keepInAllLevels);
  return {};
}

//===----------------------------------------------------------------------===//
// Argument lists
//===----------------------------------------------------------------------===//

template <typename OpT> static Value emitOnList(BuiltinCall &call) {
  call.builder.make<OpT>({}, emitVAList(call.f, call.e->getArg(0)));
  return {};
}

static Value emitVACopy(BuiltinCall &call) {
  Value dest = emitVAList(call.f, call.e->getArg(0));
  Value source = call.builder.createBitcast(
      emitVAList(call.f, call.e->getArg(1)), dest.getType());
  call.builder.make<cir::VACopyOp>({}, {dest, source});
  return {};
}

/// Microsoft's list is one pointer, whatever the target's own list is.
template <typename OpT> static Value emitOnMSList(BuiltinCall &call) {
  call.builder.make<OpT>({}, emitAddressOf(call));
  return {};
}

static Value emitMSVACopy(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Place dest = emitPlace(f, call.e->getArg(0));
  store(f, load(f, emitPlace(f, call.e->getArg(1))), dest);
  return {};
}

void CIRGen::addMemoryBuiltins(BuiltinTable &table) {
  table.add("memcpy", emitMemCpy);
  table.add("mempcpy", emitMemPCpy);
  table.add("memmove", emitMemMove);
  table.add("memset", emitMemSet);
  table.add("bcopy", emitBCopy);
  table.add("bzero", emitBZero);
  table.add("__memcpy_chk", ifItFits<emitMemCpy>);
  table.add("__memmove_chk", ifItFits<emitMemMove>);
  table.add("__memset_chk", ifItFits<emitMemSet>);
  table.add("memcpy_inline", emitInline, "memcpy.inline");
  table.add("memset_inline", emitInline, "memset.inline");
  table.add("char_memchr", emitCharMemChr);

  table.add("alloca{,_with_align} _alloca", emitAlloca);
  table.add("alloca{,_with_align}_uninitialized", emitUninitializedAlloca);
  table.add("addressof", emitAddressOf);
  table.add("trivially_relocate", emitRelocation);

  table.add("get_vtable_pointer", [](BuiltinCall &call) {
    return call.builder.createBitcast(
        loadVPtr(call.f,
                 {call[0], call.f.module.getAlign(call.f.ast.VoidPtrTy)}),
        call.type);
  });
  table.add("operator_{new,delete}", [](BuiltinCall &call) {
    return emitAllocatorCall(call.f, call.e,
                             call.getName().ends_with("delete"));
  });
  table.add("function_start", emitFunctionStart);
  table.add("object_size", emitSizeOfObject<false>);
  table.add("dynamic_object_size", emitSizeOfObject<true>);
  table.add("counted_by_ref", emitCountAddress);

  table.add("nontemporal_load", emitNontemporalLoad);
  table.add("nontemporal_store", emitNontemporalStore);
  table.add("prefetch", emitPrefetch);
  table.add("__clear_cache", emitAsIntrinsic, "clear_cache");

  table.add("{va,c23_va,stdarg}_start", emitOnList<cir::VAStartOp>);
  table.add("va_end", emitOnList<cir::VAEndOp>);
  table.add("va_copy", emitVACopy);
  table.add("ms_va_start", emitOnMSList<cir::VAStartOp>);
  table.add("ms_va_end", emitOnMSList<cir::VAEndOp>);
  table.add("ms_va_copy", emitMSVACopy);
}
