//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Spells names and template arguments. A debugger matches the types of
// different units by their names, so the spelling is canonical, and is stock
// Clang's.
//
//===----------------------------------------------------------------------===//

#include "DebugNames.h"
#include "DebugTypes.h"
#include "Module/ModuleGen.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace llvm::dwarf;

namespace {
/// The name of a lambda's class holds the path of its file.
struct PathMapper final : PrintingCallbacks {
  explicit PathMapper(DebugTable &table) : table(table) {}
  std::string remapPath(StringRef path) const override {
    return table.remap(path);
  }

  DebugTable &table;
};
} // namespace

std::string CIRGen::getDebugName(DebugTable &table, const NamedDecl *decl) {
  if (decl->getDeclName().isEmpty())
    return "";
  PathMapper mapper(table);
  PrintingPolicy policy = decl->getASTContext().getPrintingPolicy();
  policy.Callbacks = &mapper;
  policy.SplitTemplateClosers = true;
  policy.SuppressInlineNamespace =
      llvm::to_underlying(PrintingPolicy::SuppressInlineNamespaceMode::None);
  policy.PrintAsCanonical = true;
  policy.UsePreferredNames = false;
  policy.AlwaysIncludeTypeForTemplateArgument = true;
  policy.UseEnumerators = false;
  return Symbols::spell([&](llvm::raw_ostream &stream) {
    ArrayRef<TemplateArgument> arguments;
    if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl))
      arguments = record->getTemplateArgs().asArray();
    else if (const auto *function = dyn_cast<FunctionDecl>(decl);
             function && function->getPrimaryTemplate())
      arguments = function->getTemplateSpecializationArgs()->asArray();
    decl->getDeclName().print(stream, policy);
    if (!arguments.empty())
      printTemplateArgumentList(stream, arguments, policy);
  });
}

mlir::Attribute CIRGen::getDebugConstant(ModuleGen &module,
                                         const APValue &value) {
  if (value.isInt())
    return mlir::IntegerAttr::get(module.context, value.getInt());
  if (!value.isFloat())
    return {};
  return mlir::IntegerAttr::get(
      module.context, llvm::APSInt(value.getFloat().bitcastToAPInt()));
}

static DebugID convertArgument(DebugTypes &types,
                               const TemplateArgument &argument,
                               StringRef name) {
  ModuleGen &module = types.module;
  bool isType = argument.getKind() == TemplateArgument::Type;
  DebugTable::Node node =
      types.table.make(isType ? llvm::StringLiteral("DITemplateTypeParameter")
                              : "DITemplateValueParameter");
  node.text("name", name).flag("defaulted", argument.getIsDefaulted());
  if (isType)
    return node.set("type", types.get(argument.getAsType())).add();

  if (argument.getKind() == TemplateArgument::Pack) {
    SmallVector<mlir::Attribute> parts;
    for (const TemplateArgument &part : argument.pack_elements())
      parts.push_back(convertArgument(types, part, ""));
    return node.tag(DW_TAG_GNU_template_parameter_pack)
        .set("value", module.attrs.getArrayAttr(parts))
        .add();
  }
  if (argument.getKind() == TemplateArgument::Template)
    return node.tag(DW_TAG_GNU_template_template_param)
        .text("value", argument.getAsTemplate()
                           .getAsTemplateDecl()
                           ->getQualifiedNameAsString())
        .add();

  // An address or an object shows only in the name of the specialisation.
  if (argument.getKind() == TemplateArgument::Integral)
    node.set("value",
             getDebugConstant(module, APValue(argument.getAsIntegral())));
  else if (argument.getKind() == TemplateArgument::StructuralValue)
    node.set("value",
             getDebugConstant(module, argument.getAsStructuralValue()));
  return node.tag(DW_TAG_template_value_parameter)
      .set("type", types.get(argument.getNonTypeTemplateArgumentType()))
      .add();
}

SmallVector<mlir::Attribute>
CIRGen::getTemplateParameters(DebugTypes &types, const NamedDecl *decl) {
  SmallVector<mlir::Attribute> nodes;
  auto convert = [&](const TemplateDecl *primary,
                     const TemplateArgumentList &arguments) {
    for (auto [parameter, argument] :
         llvm::zip(*primary->getTemplateParameters(), arguments.asArray()))
      nodes.push_back(convertArgument(types, argument, parameter->getName()));
  };
  if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl))
    convert(record->getSpecializedTemplate(), record->getTemplateArgs());
  else if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(decl))
    convert(variable->getSpecializedTemplate(), variable->getTemplateArgs());
  else if (const auto *function = dyn_cast<FunctionDecl>(decl);
           function && function->getPrimaryTemplate())
    convert(function->getPrimaryTemplate(),
            *function->getTemplateSpecializationArgs());
  return nodes;
}
