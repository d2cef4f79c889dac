//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The static and thread-local objects that code initialises or destroys.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_STATICOBJECTS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_STATICOBJECTS_H

#include "Function/FunctionGen.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace clang::CIRGen {

class StaticObjects {
public:
  explicit StaticObjects(ModuleGen &module) : module(module) {}

  /// Notes a definition that needs code. With \p isInitialized, that only
  /// registers its destructor.
  void add(const VarDecl *decl, bool isInitialized);
  /// Emits the declaration of a static local.
  void emitLocal(FunctionGen &f, const VarDecl *decl);
  /// Returns the address of a thread-local object, once this thread has
  /// initialised it, or null if it needs no such call.
  Value callThreadWrapper(FunctionGen &f, const VarDecl *decl);
  Helper getThreadWrapper(const VarDecl *decl);
  /// Emits the functions that run the initialisers in order.
  void finish(const Modules &modules);

private:
  struct Initializer {
    const VarDecl *decl;
    Helper function;
  };

  void emitInitialization(FunctionGen &f, const VarDecl *decl,
                          bool isInitialized);
  Helper declareStartUp(const llvm::Twine &name);
  void callAll(FunctionGen &f, llvm::ArrayRef<Initializer> list);
  void finishStatics(llvm::ArrayRef<Initializer> list, const Modules &modules);
  std::string getInitName(const Module *named);
  void callInitializers(FunctionGen &f, const Modules &modules);
  void defineInitializer(const Modules &modules,
                         llvm::ArrayRef<Initializer> list);
  void finishThreadLocals(llvm::ArrayRef<Initializer> list);
  std::string getThreadInitName(const VarDecl *decl);
  void defineThreadWrapper(const VarDecl *decl, const Helper &wrapper);

  ModuleGen &module;
  /// For each static local that needs code, whether it has its value already.
  llvm::DenseMap<const VarDecl *, bool> locals;
  /// In the order of the file.
  std::multimap<unsigned, Initializer> initializers;
  llvm::MapVector<const VarDecl *, Helper> wrappers;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_ITANIUM_STATICOBJECTS_H
