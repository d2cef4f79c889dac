//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The builtins through which a BPF program asks its loader about the types of
// the running kernel.
//
//===----------------------------------------------------------------------===//

#include "BuiltinTargets.h"
#include "Debug/DebugInfo.h"
#include "Expr/Relocations.h"
#include "Module/ConstantParts.h"

using namespace clang;
using namespace clang::CIRGen;

static bool checkDebugInfo(BuiltinCall &call) {
  if (!call.f.module.debug)
    call.f.module.error(call.e->getExprLoc(),
                        "'__builtin_" + call.getName() + "' needs '-g'");
  return call.f.module.debug != nullptr;
}

/// Returns the last argument, which says what is asked.
static Value getQuestion(BuiltinCall &call) {
  return call.builder.getInt(call.f.module.types.getInt(64, false),
                             call.getConstant(1));
}

/// The number keeps the optimiser from taking two questions for the same.
static Value getSerial(BuiltinCall &call) {
  return call.builder.getInt(call.f.module.types.getInt(32, false),
                             call.f.module.debug->numTypeQuestions++);
}

static Value emitAccessIndex(BuiltinCall &call) {
  if (!checkDebugInfo(call))
    return {};
  llvm::SaveAndRestore region(call.f.module.debug->relocatesAll, true);
  return call[0];
}

static Value emitFieldInfo(BuiltinCall &call) {
  if (!checkDebugInfo(call))
    return {};
  llvm::SaveAndRestore region(call.f.module.debug->relocatesAll, true);
  Value field = emitPlace(call.f, call.e->getArg(0)).address.pointer;
  return call.builder
      .createIntrinsic(call.intrinsic, call.type, {field, getQuestion(call)})
      .getResult();
}

/// The first argument is not evaluated.
static Value emitTypeInfo(BuiltinCall &call) {
  if (!checkDebugInfo(call))
    return {};
  unsigned width = call.getName() == "btf_type_id" ? 64 : 32;
  return createRelocation(
      call.f, call.intrinsic, call.f.module.types.getInt(width, false),
      {getSerial(call), getQuestion(call)}, call.e->getArg(0)->getType());
}

/// Sema has found the first argument to be `*(type *)enumerator`. The back end
/// gets that as the string "name:value".
static Value emitEnumValue(BuiltinCall &call) {
  if (!checkDebugInfo(call))
    return {};
  ModuleGen &module = call.f.module;
  const auto *arg = cast<UnaryOperator>(call.e->getArg(0)->IgnoreParens());
  const auto *enumerator = cast<EnumConstantDecl>(
      cast<DeclRefExpr>(arg->getSubExpr()->IgnoreParenCasts())->getDecl());
  std::string text =
      (enumerator->getName() + ":" +
       llvm::Twine(enumerator->getInitVal().extOrTrunc(64).getSExtValue()))
          .str();
  Symbol string = module.literals.addConstant(
      getBytesConstant(cir::ArrayType::get(module.types.get(module.ast.CharTy),
                                           text.size() + 1),
                       text),
      llvm::Align(1), ".enumerator");
  return createRelocation(
      call.f, call.intrinsic, module.types.getInt(64, false),
      {getSerial(call), call.f.getAddress(string), getQuestion(call)},
      arg->getType());
}

void CIRGen::addBPFBuiltins(BuiltinTable &table) {
  table.add("preserve_access_index", emitAccessIndex);
  table.add("preserve_field_info", emitFieldInfo, "bpf.preserve.field.info");
  table.add("preserve_type_info", emitTypeInfo, "bpf.preserve.type.info");
  table.add("btf_type_id", emitTypeInfo, "bpf.btf.type.id");
  table.add("preserve_enum_value", emitEnumValue, "bpf.preserve.enum.value");
}
