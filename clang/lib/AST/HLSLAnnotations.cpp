//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The attributes and modifiers of HLSL, and how to read them from the AST.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/HLSLAnnotations.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;
using namespace clang::shader;

SmallVector<Annotation, 2> Annotation::all(const Decl &D) {
  SmallVector<Annotation, 2> All;
  for (const auto *Candidate : D.specific_attrs<AnnotateAttr>())
    if (Candidate->getAnnotation().starts_with(Prefix))
      All.emplace_back(Candidate);
  return All;
}

Annotation Annotation::of(const Decl &D, StringRef Name) {
  // The declaration's own come after those that it inherits.
  for (SmallVector<Annotation, 2> All = all(D); !All.empty(); All.pop_back())
    if (All.back().getName() == Name)
      return All.back();
  return Annotation();
}

uint32_t Annotation::getNumber(unsigned Index, uint32_t Otherwise) const {
  const auto *Folded =
      Index < size() ? dyn_cast<ConstantExpr>(getArgument(Index)) : nullptr;
  return Folded && Folded->getResultAPValueKind() == APValue::Int
             ? Folded->getAPValueResult().getInt().getLimitedValue(UINT32_MAX)
             : Otherwise;
}

StringRef Annotation::getString(unsigned Index) const {
  const auto *Text =
      Index < size()
          ? dyn_cast<StringLiteral>(getArgument(Index)->IgnoreParenCasts())
          : nullptr;
  return Text ? Text->getBytes() : "";
}

const AttributeRule *AttributeRule::find(StringRef Name) {
  constexpr unsigned Stage = Field | Parameter | Function;
  constexpr unsigned Any = Stage | Global | Local | Type;
  constexpr bool Word = true;
  static constexpr AttributeRule Rules[] = {
      // What follows a colon, and what marks a constant buffer.
      {":semantic", Stage | Global | Local, "s"},
      {":register", Global, "snn"},
      {":packoffset", Global, "n"},
      {":cbuffer", Global, "s"},
      {":tbuffer", Global, "s"},

      {"row_major", Any, "", Word},
      {"column_major", Any, "", Word},
      {"precise", Any, "", Word},
      {"groupshared", Global, "", Word},
      {"globallycoherent", Any, "", Word},
      {"export", Function, "", Word},
      {"nointerpolation", Any, "", Word},
      {"noperspective", Any, "", Word},
      {"centroid", Any, "", Word},
      {"sample", Any, "", Word},
      {"point", Parameter, "", Word},
      {"line", Parameter, "", Word},
      {"triangle", Parameter, "", Word},
      {"lineadj", Parameter, "", Word},
      {"triangleadj", Parameter, "", Word},
      {"vertices", Parameter, "", Word},
      {"indices", Parameter, "", Word},
      {"primitives", Parameter, "", Word},
      {"payload", Parameter, "", Word},
      {"linear", Ignored, "", Word},
      {"center", Ignored, "", Word},
      {"uniform", Ignored, "", Word},
      {"shared", Ignored, "", Word},
      {"unorm", Ignored, "", Word},
      {"snorm", Ignored, "", Word},

      {"unroll", Loop},
      {"loop", Loop},
      {"fastopt", Loop},
      {"branch", Branch},
      {"flatten", Branch},
      {"allow_uav_condition", Ignored},
      {"forcecase", Ignored},
      {"call", Ignored},
      {"noinline", Ignored},
      {"RootSignature", Ignored},
      {"raypayload", Ignored},
      {"maxtessfactor", Ignored},
      {"clang::always_inline", Ignored},
      {"clang::noinline", Ignored},
      {"maybe_unused", Ignored},
      {"nodiscard", Ignored},
      {"fallthrough", Ignored},

      {"numthreads", Function, "nnn"},
      {"shader", Function, "s"},
      {"earlydepthstencil", Function},
      {"WaveSize", Function, "n?nn"},
      {"WaveOpsIncludeHelperLanes", Function},
      {"maxvertexcount", Function, "n"},
      {"instance", Function, "n"},
      {"domain", Function, "s"},
      {"partitioning", Function, "s"},
      {"outputtopology", Function, "s"},
      {"outputcontrolpoints", Function, "n"},
      {"patchconstantfunc", Function, "s"},

      {"vk::binding", Global, "n?n"},
      {"vk::counter_binding", Global, "n"},
      {"vk::push_constant", Global},
      {"vk::shader_record_ext", Global},
      {"vk::constant_id", Global, "n"},
      {"vk::input_attachment_index", Global, "n"},
      {"vk::image_format", Global | Field, "s"},
      {"vk::combinedImageSampler", Global},
      {"vk::ext_builtin_input", Global, "n"},
      {"vk::ext_builtin_output", Global, "n"},
      {"vk::offset", Field | Global, "n"},
      {"vk::location", Stage, "n"},
      {"vk::index", Stage, "n"},
      {"vk::builtin", Stage, "s"},
      {"vk::ext_instruction", Function, "n?s"},
      {"vk::ext_capability", Any, "n"},
      {"vk::ext_extension", Any, "s"},
      {"vk::ext_literal", Parameter},
      {"vk::post_depth_coverage", Function},
      {"vk::early_and_late_tests", Function},
      {"vk::depth_unchanged", Function},
      {"vk::stencil_ref_unchanged_front", Function},
      {"vk::stencil_ref_greater_equal_front", Function},
      {"vk::stencil_ref_less_equal_front", Function},
      {"vk::stencil_ref_unchanged_back", Function},
      {"vk::stencil_ref_greater_equal_back", Function},
      {"vk::stencil_ref_less_equal_back", Function},
  };
  for (const AttributeRule &Rule : Rules)
    if (Rule.IsModifier ? Name == Rule.Name
                        : Name.equals_insensitive(Rule.Name))
      return &Rule;
  return nullptr;
}

Storage shader::getStorage(const VarDecl &Variable) {
  if (Variable.hasLocalStorage())
    return Storage::Local;
  if (Annotation::of(Variable, "groupshared") && !getBuffer(Variable))
    return Storage::GroupShared;
  return Variable.getStorageClass() == SC_Static ||
                 Variable.isStaticDataMember() || Variable.isConstexpr() ||
                 Variable.getDescribedVarTemplate() ||
                 Variable.getTemplateInstantiationPattern()
             ? Storage::Static
             : Storage::Uniform;
}

const Decl *shader::getBuffer(const Decl &D) {
  for (const DeclContext *Outer = D.getLexicalDeclContext(); Outer;
       Outer = Outer->getLexicalParent()) {
    if (!isa<LinkageSpecDecl>(Outer) || Outer->decls_empty())
      continue;
    const Decl *First = *Outer->decls_begin();
    if (Annotation::of(*First, ":cbuffer") ||
        Annotation::of(*First, ":tbuffer"))
      return First;
  }
  return nullptr;
}

bool shader::isInLibrary(const Decl &D) {
  const auto *Space = dyn_cast_or_null<NamespaceDecl>(D.getDeclContext());
  return Space && Space->getIdentifier() &&
         ((Space->getName() == "hlsl" &&
           Space->getParent()->isTranslationUnit()) ||
          Space->getName() == "vk");
}

bool shader::givesItsTarget(const Expr *E) {
  StringRef Name = getBuiltinName(E->IgnoreParens());
  return Name.ends_with("=") && !Name.starts_with("post") &&
         !llvm::is_contained({"==", "!=", "<=", ">="}, Name);
}

StringRef shader::getMeshRole(const Decl &D) {
  for (StringRef Role : {"vertices", "indices", "primitives"})
    if (Annotation::of(D, Role))
      return Role;
  return {};
}

StringRef shader::getBuiltinName(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  const auto *Name = Call ? dyn_cast<DeclRefExpr>(Call->getCallee()) : nullptr;
  return Name && Name->getDecl()->isImplicit() && isInLibrary(*Name->getDecl())
             ? Name->getDecl()->getName()
             : StringRef();
}
