//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The table of `#cir.di` nodes that CIRGen builds, and the files that they
// name.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGTABLE_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGTABLE_H

#include "mlir/IR/Builders.h"
#include "clang/Basic/SourceLocation.h"
#include "clang/CIR/Dialect/IR/DebugInfo.h"

namespace clang {
class Decl;
} // namespace clang

namespace clang::CIRGen {

class ModuleGen;
using cir::DebugID;

class DebugTable {
public:
  /// A node in the making. A field that is null, zero or empty is left out.
  class Node {
  public:
    Node(DebugTable &table, llvm::StringLiteral kind)
        : table(table), kind(kind) {}

    Node &set(llvm::StringLiteral name, mlir::Attribute value);
    Node &number(llvm::StringLiteral name, uint64_t value);
    Node &text(llvm::StringLiteral name, llvm::StringRef value);
    Node &flag(llvm::StringLiteral name, bool isSet);
    Node &list(llvm::StringLiteral name, llvm::ArrayRef<mlir::Attribute> items);
    Node &tag(unsigned tag);
    /// Sets `file` and `line`, and with \p hasColumn also `column`.
    Node &at(SourceLocation loc, bool hasColumn = false);
    /// Sets `align` and `annotations` from the attributes of \p decl.
    Node &attributesOf(const Decl *decl, bool hasAlign = true);
    Node &annotations(llvm::StringRef kind,
                      llvm::ArrayRef<llvm::StringRef> tags);
    DebugID add();

  private:
    DebugTable &table;
    llvm::StringLiteral kind;
    llvm::SmallVector<mlir::NamedAttribute, 12> fields;
  };

  explicit DebugTable(ModuleGen &module) : module(module) {}

  Node make(llvm::StringLiteral kind) { return {*this, kind}; }
  /// Gives \p id a list, which unlike other fields may name later nodes.
  void setList(DebugID id, llvm::StringRef name,
               llvm::ArrayRef<mlir::Attribute> items);
  void setField(DebugID id, llvm::StringRef name, mlir::Attribute value);
  mlir::ArrayAttr getNodes() const;

  /// Returns the file of the compile unit.
  DebugID addMainFile();
  /// Applies `-fdebug-prefix-map`.
  std::string remap(llvm::StringRef path) const;
  /// Returns a location whose file is in the table, in \p scope if there is
  /// one.
  mlir::Location getLoc(SourceLocation loc, DebugID scope = {});

private:
  struct RecentLoc {
    SourceLocation place;
    DebugID scope;
    mlir::LocationAttr loc;
  };
  struct File {
    DebugID id;
    mlir::StringAttr spelling;
  };

  mlir::IntegerAttr getNumber(uint64_t value);
  /// \p word is a constant, which is known by its address.
  mlir::StringAttr getWord(llvm::StringRef word);
  SourceLocation getPlace(SourceLocation loc) const;
  PresumedLoc getPosition(SourceLocation loc) const;
  mlir::Location makeLoc(SourceLocation loc);
  File getFile(PresumedLoc position);
  std::string getCompilationDir() const;
  void describeContents(Node &node, FileID file);

  ModuleGen &module;
  llvm::SmallVector<mlir::Attribute, 0> nodes;
  /// Ids and lines are dense, so that an array can cache their attributes.
  llvm::SmallVector<mlir::IntegerAttr, 0> numbers;
  llvm::DenseMap<const char *, mlir::StringAttr> words;
  llvm::DenseMap<const char *, File> files;
  /// The latest answers of `getLoc`. All of a macro's code has one place.
  std::array<RecentLoc, 256> recentLocs;
};

} // namespace clang::CIRGen

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_DEBUG_DEBUGTABLE_H
