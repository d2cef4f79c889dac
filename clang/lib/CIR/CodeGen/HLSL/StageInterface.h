//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The inputs and outputs of one entry point. Each member of a struct is a
// variable of its own: a built-in, or one with a location.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_STAGEINTERFACE_H
#define STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_STAGEINTERFACE_H

#include "Lvalues.h"
#include "SystemValues.h"
#include <deque>

namespace clang::CIRGen::hlsl {

class StageInterface {
public:
  struct Role {
    bool isOutput = false;
    /// The variables are arrays of this many vertices or primitives, if any.
    uint32_t length = 0;
    bool isPerPatch = false, isPerPrimitive = false;
  };
  /// The variables of a parameter, of a result, or of a part of one.
  struct Port {
    size_t first = 0, count = 0;
  };

  StageInterface(ModuleGen &module, Stage stage)
      : module(module), stage(stage) {}

  /// \p type is that of \p decl for one vertex.
  Port declare(const NamedDecl &decl, QualType type, Role role);
  /// The same for a built-in that has no semantic.
  Port declare(spv::BuiltIn builtIn, QualType type, Role role);
  /// Gives all their locations and their globals, and \p entry what they need.
  void finish(llvm::spirv::EntryPoint &entry);

  /// Does what `-fspv-preserve-interface` asks for.
  void keepUnused(FunctionGen &f);
  bool has(spv::BuiltIn builtIn) const;
  /// Returns whether \p type has the members that \p port was declared with.
  bool fits(Port port, QualType type) const;
  /// Returns the part of \p whole, a \p record, that is \p field or \p base.
  static Port getMember(Port whole, const CXXRecordDecl &record,
                        const Decl *fieldOrBase);
  /// \p vertex is null unless the role has a length.
  void read(FunctionGen &f, Port port, const Place &dest, Value vertex = {});
  void write(FunctionGen &f, Port port, const Place &source, Value vertex = {});
  /// Returns the output itself, if it is one variable of the source's type.
  std::optional<Lvalue> tryGetOutput(FunctionGen &f, Port port, Value vertex);

private:
  struct Variable {
    const NamedDecl *decl;
    QualType type;
    Role role;
    /// The semantic as it is written, and its two parts.
    std::string spelling = {}, semantic = {};
    uint32_t index = 0;
    std::optional<uint32_t> location = {};
    std::vector<llvm::spirv::Words> decorations = {};
    std::optional<spv::BuiltIn> builtIn = {};
    /// The type of the global for one vertex, and where in it this starts.
    QualType stored = {};
    unsigned start = 0;
    cir::GlobalOp global = {};
  };

  void declareParts(Variable next);
  void declareLeaf(Variable leaf);
  void makeBuiltIn(Variable &leaf, const SystemValue &system);
  void assignLocations(bool isOutput);
  void joinDistances(spv::BuiltIn builtIn, bool isOutput);
  void addGlobal(Variable &leaf, llvm::spirv::EntryPoint &entry);
  bool invertsY(const Variable &leaf) const;
  Place getPlace(FunctionGen &f, const Variable &leaf, Value vertex);

  ModuleGen &module;
  const Stage stage;
  std::deque<Variable> variables;
};

} // namespace clang::CIRGen::hlsl

#endif // STRUT_CLANG_LIB_CIR_CODEGEN_HLSL_STAGEINTERFACE_H
