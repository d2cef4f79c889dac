//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Run-time tests of an x86 processor, and the builtins that make them.
//
//===----------------------------------------------------------------------===//

#include "CPUFeatures.h"
#include "Builtins/Builtins.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace clang;
using namespace clang::CIRGen;

/// The words of `__cpu_model`. More features are in `__cpu_features2`.
enum : uint8_t { Vendor, Family, Model, Features };

/// Loads word \p index of one of the library's variables.
static Value loadWord(ModuleGen &module, Builder &builder, llvm::StringRef name,
                      unsigned index) {
  mlir::Type word = module.types.getInt(32, false);
  Symbol symbol =
      module.symbols.getRuntimeVariable(name, cir::ArrayType::get(word, 0));
  auto words = builder.make<cir::GetGlobalOp>(symbol.getPointerType());
  words.setNameAttr(symbol.name);
  return builder.createLoad(builder.retype(
      builder.createByteOffset({words, llvm::Align(4)}, 4L * index), word));
}

void CIRGen::emitCPUInit(ModuleGen &module, Builder &builder) {
  Symbol init = module.symbols.getRuntimeFunction(
      "__cpu_indicator_init",
      module.ast.getFunctionType(module.ast.VoidTy, {}, {}));
  // A resolver runs before the program can call through its PLT.
  if (auto function = mlir::dyn_cast<cir::FuncOp>(init.op))
    function.setDsoLocal(true);
  builder.make<cir::CallOp>().setCalleeAttr(init.name);
}

Value CIRGen::emitCPUIs(ModuleGen &module, Builder &builder,
                        llvm::StringRef name) {
  static constexpr struct Entry {
    llvm::StringLiteral name;
    unsigned word, value;
  } entries[] = {
#define X86_VENDOR(ID, NAME) {NAME, Vendor, llvm::X86::ID},
#define X86_CPU_TYPE(ID, NAME) {NAME, Family, llvm::X86::ID},
#define X86_CPU_TYPE_ALIAS X86_CPU_TYPE
#define X86_CPU_SUBTYPE(ID, NAME) {NAME, Model, llvm::X86::ID},
#define X86_CPU_SUBTYPE_ALIAS X86_CPU_SUBTYPE
#include "llvm/TargetParser/X86TargetParser.def"
  };
  const Entry *entry = llvm::find_if(
      entries, [&](const Entry &candidate) { return candidate.name == name; });
  if (entry == std::end(entries)) {
    module.unsupported(module.current,
                       "a test for the processor '" + name + "'");
    return builder.getBool(false);
  }
  Value word = loadWord(module, builder, "__cpu_model", entry->word);
  return builder.createCompare(cir::CmpOpKind::eq, word,
                               builder.getInt(word.getType(), entry->value));
}

Value CIRGen::emitCPUSupports(ModuleGen &module, Builder &builder,
                              llvm::ArrayRef<llvm::StringRef> features) {
  Value all;
  for (auto [index, bits] :
       llvm::enumerate(llvm::X86::getCpuSupportsMask(features))) {
    if (!bits)
      continue;
    Value word = index ? loadWord(module, builder, "__cpu_features2", index - 1)
                       : loadWord(module, builder, "__cpu_model", Features);
    Value wanted = builder.getInt(word.getType(), bits);
    Value has = builder.createCompare(
        cir::CmpOpKind::eq, builder.createBinary<cir::AndOp>(word, wanted),
        wanted);
    all = all ? builder.createBinary<cir::AndOp>(all, has) : has;
  }
  return all ? all : builder.getBool(true);
}

static Value emitCPUBuiltin(BuiltinCall &call) {
  ModuleGen &module = call.f.module;
  if (!module.target.getTriple().isX86())
    return call.unsupported();
  if (call.id == Builtin::BI__builtin_cpu_init) {
    emitCPUInit(module, call.builder);
    return {};
  }
  llvm::StringRef name =
      cast<StringLiteral>(call.e->getArg(0)->IgnoreParenCasts())->getString();
  if (call.id == Builtin::BI__builtin_cpu_is)
    return emitCPUIs(module, call.builder, name);
  // Sema only warns of a feature that it does not know.
  return module.target.validateCpuSupports(name)
             ? emitCPUSupports(module, call.builder, name)
             : call.builder.getBool(false);
}

void CIRGen::addCPUBuiltins(BuiltinTable &table) {
  table.add("cpu_{init,is,supports}", emitCPUBuiltin);
}
