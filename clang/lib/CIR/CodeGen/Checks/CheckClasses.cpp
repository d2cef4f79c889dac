//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checks that an object is of the class that it is used as, for
// `-fsanitize=vptr`.
//
//===----------------------------------------------------------------------===//

#include "CXX/Classes.h"
#include "CheckReport.h"
#include "Checks.h"
#include "Itanium/TypeInfos.h"
#include "clang/Basic/NoSanitizeList.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace clang::CIRGen;

static constexpr Handler cacheMiss = {"dynamic_type_cache_miss", 4,
                                      /*isRevised=*/false, /*returns=*/true,
                                      /*mayAcquit=*/true};

static bool isChecked(FunctionGen &f, QualType type) {
  const CXXRecordDecl *record = f.sanitizers.has(SanitizerKind::Vptr)
                                    ? type->getAsCXXRecordDecl()
                                    : nullptr;
  return record && record->hasDefinition() && record->isDynamicClass();
}

void CIRGen::checkDynamicType(FunctionGen &f, SourceLocation loc, Access access,
                              Value pointer, QualType type) {
  if (!isChecked(f, type) ||
      llvm::is_contained({Access::Load, Access::Store, Access::Reference,
                          Access::Construction, Access::Upcast},
                         access))
    return;
  QualType bare = type.getCanonicalType().getUnqualifiedType();
  std::string name =
      "_ZTI" + f.module.symbols.mangle(bare).substr(strlen("_ZTS"));
  if (f.ast.getNoSanitizeList().containsType(SanitizerKind::Vptr, name))
    return;

  // The library keeps the keys of the pairs of a class and a table that it has
  // found right.
  constexpr uint64_t cacheSize = 128;
  Builder &b = f.builder;
  mlir::Type word = f.module.types.sizeType,
             wide = f.module.types.getInt(64, false);
  llvm::Align align = f.module.getAlign(f.ast.VoidPtrTy);
  b.createIf(b.createUnary<cir::NotOp>(isZero(b, pointer)), [&] {
    Value table = b.createIntCast(
        b.createLoad(b.retype({pointer, llvm::Align(1)}, word)), wide);
    Value mixed =
        b.createBinary<cir::MulOp>(table, b.getInt(wide, 0x9E3779B97F4A7C15));
    mixed = b.createBinary<cir::XorOp>(
        mixed, b.createShift(/*left=*/false, mixed, b.getInt(wide, 32)));
    Value key =
        b.createIntCast(b.createBinary<cir::XorOp>(
                            mixed, b.getInt(wide, llvm::xxh3_64bits(name))),
                        word);
    Symbol cache = f.module.symbols.getRuntimeVariable(
        "__ubsan_vptr_type_cache", cir::ArrayType::get(word, cacheSize));
    // Unlike the compiler's own library, this one may be in another object.
    mlir::cast<cir::GlobalOp>(cache.op).setDsoLocal(false);
    Value entry = b.createStride(
        b.retype({f.getAddress(cache), align}, word).pointer,
        b.createBinary<cir::AndOp>(key, f.getSize(cacheSize - 1)));
    Check(f, cacheMiss, loc)
        .failsIf(SanitizerKind::Vptr,
                 b.createCompare(cir::CmpOpKind::ne,
                                 b.createLoad({entry, align}), key))
        .type(type)
        .address(f.module.typeInfos->get(bare))
        .number(8, llvm::to_underlying(access))
        .emit({pointer, key});
  });
}

void CIRGen::clearDynamicType(FunctionGen &f, const Place &object) {
  if (isChecked(f, object.type))
    f.builder.createStore(
        f.builder.getZero(f.builder.voidPtrType),
        f.builder.retype(object.address, f.builder.voidPtrType));
}
