//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Collects the attributes of a function or a call. Those that CIR has no word
// for go in `cir.llvm_attrs` under their LLVM names.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_ATTRIBUTEBAG_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_ATTRIBUTEBAG_H

#include "mlir/IR/Builders.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"

namespace clang::CIRGen {

class AttributeBag {
public:
  AttributeBag(mlir::Builder &builder, mlir::DictionaryAttr start)
      : builder(builder), own(start) {
    if (auto nested = mlir::dyn_cast_or_null<cir::LLVMAttrsAttr>(
            own.erase(cir::CIRDialect::llvmAttrsAttrName)))
      passedOn = nested.getEntries();
  }

  void flag(llvm::StringRef name, bool isSet = true) {
    if (isSet)
      set(name, builder.getUnitAttr());
  }
  void text(llvm::StringRef name, const llvm::Twine &value, bool isSet = true) {
    if (isSet)
      set(name, builder.getStringAttr(value));
  }
  void number(llvm::StringRef name, uint64_t value) {
    set(name, builder.getI64IntegerAttr(value));
  }
  bool has(llvm::StringRef name) const { return !!passedOn.get(name); }
  void erase(llvm::StringRef name) { passedOn.erase(name); }

  mlir::DictionaryAttr finish() {
    mlir::MLIRContext *context = builder.getContext();
    if (!passedOn.empty())
      own.set(
          cir::CIRDialect::llvmAttrsAttrName,
          cir::LLVMAttrsAttr::get(context, passedOn.getDictionary(context)));
    return own.getDictionary(context);
  }

private:
  void set(llvm::StringRef name, mlir::Attribute value) {
    if (llvm::is_contained({"target-cpu", "target-features", "tune-cpu"}, name))
      own.set(("cir." + name).str(), value);
    else if (llvm::is_contained(
                 {"cold", "hot", "noreturn", "returns_twice", "cir.notail"},
                 name))
      own.set(name, value);
    else
      passedOn.set(name, value);
  }

  mlir::Builder &builder;
  mlir::NamedAttrList own, passedOn;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_MODULE_ATTRIBUTEBAG_H
