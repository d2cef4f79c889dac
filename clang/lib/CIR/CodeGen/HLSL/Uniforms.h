//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The globals that the host gives their values: constants, which lie in blocks,
// and resources, each of which is a descriptor or an array of them.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_UNIFORMS_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_UNIFORMS_H

#include "Bindings.h"
#include "Lvalues.h"
#include <map>

namespace clang::CIRGen::hlsl {

class Uniforms {
public:
  explicit Uniforms(ModuleGen &module) : module(module) {}

  /// Declares them all, used or not, since each may take a binding.
  void declare(llvm::ArrayRef<const VarDecl *> all);

  /// Returns the object, or a copy of one that holds resources.
  Place emitVariable(FunctionGen &f, const VarDecl *decl);
  /// Returns nothing unless \p e is an element or a member that has descriptors
  /// of its own.
  std::optional<Place> tryEmitBound(FunctionGen &f, const Expr *e);
  Handle emitHandle(FunctionGen &f, const Expr *e);
  /// Passes the array of descriptors \p e to a parameter that has no bound.
  Value emitDecay(FunctionGen &f, const Expr *e);
  /// Emits `ResourceDescriptorHeap[i]` or `SamplerDescriptorHeap[i]`.
  void emitFromHeap(FunctionGen &f, const CallExpr *e, const Place &dest);
  /// DXC binds the counter of a `RWStructuredBuffer` when it is first used.
  void noteCounter(const Expr *buffer);

  /// Does what `-fspv-preserve-bindings` asks for.
  void keepUnused(FunctionGen &f);

  /// The shader uses a rasterizer-ordered view.
  bool usesOrdered = false;

private:
  /// A resource, a `ConstantBuffer<T>`, or an array of either, is one global.
  /// A struct, or an array of those, has a node for each part.
  struct Node {
    cir::GlobalOp descriptor = {}, counter = {};
    std::vector<Node> parts = {};
    /// Is set once the counter has its place among the bindings.
    bool isCounted = false;
  };
  struct Variable {
    Node resources;
    /// Where the rest of it is, if it has any data.
    cir::GlobalOp block;
    unsigned member = 0;
  };
  /// A variable while its resources are being declared.
  struct Owner {
    /// The variable, and the fields that lead to the resource.
    llvm::SmallVector<const Decl *, 2> path;
    /// Its first resource, if the source gives that no number.
    cir::GlobalOp first = {};
    llvm::spirv::DescriptorBinding run = {};
    /// By the letter of the register, how many descriptors it has so far.
    std::map<char, uint32_t> positions = {};
    uint64_t count = 0;
  };

  void declareBuffer(const Decl *buffer,
                     llvm::ArrayRef<const VarDecl *> members);
  void declareBlock(const Decl *buffer,
                    llvm::ArrayRef<const VarDecl *> members);
  bool tryDeclareWholeBlock(const VarDecl *decl);
  void declareResources(const VarDecl *decl);
  Node declareResources(QualType type, const std::string &name, Owner &owner);
  Node declareDescriptors(QualType type, llvm::spirv::ShaderVariable described,
                          const llvm::spirv::DescriptorBinding &bound,
                          llvm::spirv::DescriptorBinding counted);

  void bind(cir::GlobalOp global, const llvm::spirv::DescriptorBinding &bound,
            bool isArray);

  Node *find(const Expr *e);
  Number emitIndex(FunctionGen &f, const Expr *e);
  Value getAddress(FunctionGen &f, cir::GlobalOp global, Number index);
  void fill(FunctionGen &f, const Node &node, Number index, const Place &dest);

  ModuleGen &module;
  std::map<const VarDecl *, Variable> variables;
  /// An array takes a number for each element, as in Direct3D. DXC does that
  /// for all once a struct holds a resource.
  bool spreadsArrays = false;
  /// With whether each is an array.
  llvm::SmallVector<std::pair<cir::GlobalOp, bool>> kept;
  /// By the type of their elements.
  std::map<const void *, Node> heaps;
};

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_UNIFORMS_H
