//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites or refuses what the LLVM dialect lacks. MLIR's importer would drop
// some of it silently, and knows no location for the rest.
//
//===----------------------------------------------------------------------===//

#include "ImportLLVM.h"
#include "CarriedLocations.h"
#include "DialectLacks.h"
#include "WideFloats.h"
#include "mlir/Conversion/LLVMToCore/LLVMToCore.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Lowering/EmitLLVM.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueMap.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace cir;
using namespace llvm;

namespace {
/// Where in a CIR module each symbol and instruction came from.
class Origins {
public:
  explicit Origins(mlir::ModuleOp module) : module(module), symbols(module) {}

  /// Puts down to \p op the instructions that \p block has gained.
  void note(mlir::Operation *op, BasicBlock &block) {
    for (Instruction &instruction : reverse(block))
      if (!instructions.insert({&instruction, op->getLoc()}).second)
        return;
  }

  mlir::Location getModuleLoc() const { return module->getLoc(); }

  mlir::Location find(StringRef symbol) const {
    mlir::Operation *op = symbols.lookup(symbol);
    return (op ? op : module)->getLoc();
  }

  mlir::Location find(const Instruction &instruction) const {
    mlir::LocationAttr loc = instructions.lookup(&instruction);
    // No op is noted for the branches of an `if` or a loop.
    if (!loc && instruction.isTerminator() && instruction.getPrevNode())
      loc = instructions.lookup(instruction.getPrevNode());
    return loc && !isa<mlir::UnknownLoc>(loc)
               ? mlir::Location(loc)
               : find(instruction.getFunction()->getName());
  }

private:
  mlir::Operation *module;
  mlir::SymbolTable symbols;
  ValueMap<const Value *, mlir::LocationAttr> instructions;
};
} // namespace

static LogicalResult refuse(mlir::Location loc, const Twine &construct) {
  return mlir::emitError(loc) << "the LLVM dialect cannot express " << construct
                              << "; use cir-translate --cir-to-llvmir";
}

static LogicalResult checkExpressible(const Module &module,
                                      const Origins &origins) {
  for (const GlobalValue &symbol : module.global_values())
    if (std::string lack = findLack(symbol); !lack.empty())
      return refuse(origins.find(symbol.getName()), lack);
  for (const Function &function : module)
    for (const Instruction &instruction : instructions(function))
      if (std::string lack = findLack(instruction); !lack.empty())
        return refuse(origins.find(instruction), lack);
  for (const NamedMDNode &list : module.named_metadata())
    if (std::string lack = findLack(list); !lack.empty())
      return refuse(origins.getModuleLoc(), lack);
  return success();
}

/// Replaces \p update by a loop around `cmpxchg`. The first round guesses that
/// the memory holds zero, and learns the value if it does not.
static void expandToLoop(AtomicRMWInst &update) {
  BasicBlock *before = update.getParent();
  BasicBlock *loop = before->splitBasicBlock(&update);
  BasicBlock *after = loop->splitBasicBlock(update.getNextNode());
  loop->getTerminator()->eraseFromParent();

  IRBuilder<> builder(loop);
  builder.SetCurrentDebugLocation(update.getDebugLoc());
  PHINode *guess = builder.CreatePHI(update.getType(), 2);
  AtomicCmpXchgInst *exchange = builder.CreateAtomicCmpXchg(
      update.getPointerOperand(), guess,
      buildAtomicRMWValue(update.getOperation(), builder, guess,
                          update.getValOperand()),
      update.getAlign(), update.getOrdering(),
      AtomicCmpXchgInst::getStrongestFailureOrdering(update.getOrdering()),
      update.getSyncScopeID());
  exchange->setVolatile(update.isVolatile());
  Value *old = builder.CreateExtractValue(exchange, 0);
  builder.CreateCondBr(builder.CreateExtractValue(exchange, 1), after, loop);
  guess->addIncoming(Constant::getNullValue(update.getType()), before);
  guess->addIncoming(old, loop);
  update.replaceAllUsesWith(old);
  update.eraseFromParent();
}

/// The dialect's `atomicrmw` computes with at most 64 bits.
static void expandWideAtomics(Function &function) {
  SmallVector<AtomicRMWInst *> updates;
  for (Instruction &instruction : instructions(function))
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
      if (update->getOperation() != AtomicRMWInst::Xchg &&
          update->getType()->isIntegerTy() &&
          update->getType()->getIntegerBitWidth() > 64)
        updates.push_back(update);
  // Splitting moves the tail of a block, so it is linear only from the back.
  for (AtomicRMWInst *update : reverse(updates))
    expandToLoop(*update);
}

/// The dialect's op for this intrinsic takes only a scalar exponent, so it
/// needs the generic `llvm.call_intrinsic`.
static bool isVectorLdexp(const Function &function) {
  return function.getIntrinsicID() == Intrinsic::ldexp &&
         function.getReturnType()->isVectorTy();
}

/// Leaves out the DWARF encodings that have no name, as that of a complex
/// integer: they would print as text that does not parse.
static void dropUnnamedEncodings(mlir::ModuleOp module) {
  using mlir::LLVM::DIBasicTypeAttr;
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([](DIBasicTypeAttr type) {
    if (!dwarf::AttributeEncodingString(type.getEncoding()).empty())
      return type;
    return DIBasicTypeAttr::get(type.getContext(), type.getTag(),
                                type.getName(), type.getSizeInBits(),
                                /*encoding=*/0);
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/true);
}

/// Takes the alignment off each variable that states none, if its type implies
/// it. In a section it stays, as LLVM would be free to raise it.
static void dropImpliedAlignments(mlir::ModuleOp source, Module &emitted) {
  for (GlobalOp global : source.getOps<GlobalOp>()) {
    GlobalVariable *variable = emitted.getNamedGlobal(global.getSymName());
    if (variable && variable->getAlign() && !global.getAlignment() &&
        !variable->hasSection() &&
        emitted.getDataLayout().getABITypeAlign(variable->getValueType()) ==
            *variable->getAlign())
      variable->setAlignment(MaybeAlign());
  }
}

/// The importer visits each element of an array of zeros, unless they are
/// numbers. Returns \p value with poison in their place.
static Constant *hideZeros(Constant *value) {
  Type *type = value->getType(), *element = type;
  while (element->isArrayTy())
    element = element->getArrayElementType();
  if (!element->isStructTy() && !element->isPointerTy())
    return value;
  if (isa<ConstantAggregateZero>(value))
    return PoisonValue::get(type);
  if (!isa<ConstantStruct, ConstantArray>(value))
    return value;
  SmallVector<Constant *> parts;
  for (Value *part : value->operand_values())
    parts.push_back(hideZeros(cast<Constant>(part)));
  return type->isStructTy()
             ? ConstantStruct::get(cast<llvm::StructType>(type), parts)
             : ConstantArray::get(cast<llvm::ArrayType>(type), parts);
}

/// Returns the names of the variables that have changed.
static SmallVector<std::string> hideZeros(Module &module) {
  SmallVector<std::string> names;
  for (GlobalVariable &variable : module.globals()) {
    if (!variable.hasName() || !variable.hasInitializer() ||
        variable.hasAppendingLinkage())
      continue;
    if (Constant *value = hideZeros(variable.getInitializer());
        value != variable.getInitializer()) {
      variable.setInitializer(value);
      names.push_back(variable.getName().str());
    }
  }
  return names;
}

/// What was poison before may as well be zero too.
static void restoreZeros(mlir::ModuleOp module, ArrayRef<std::string> names) {
  mlir::SymbolTable symbols(module);
  for (StringRef name : names)
    symbols.lookup(name)->walk([](mlir::LLVM::PoisonOp poison) {
      mlir::OpBuilder builder(poison);
      poison->replaceAllUsesWith(mlir::LLVM::ZeroOp::create(
          builder, poison.getLoc(), poison.getType()));
      poison.erase();
    });
}

/// Runs \p step, and if it fails reports its first error at \p loc.
static LogicalResult runAt(mlir::Location loc, function_ref<bool()> step) {
  std::string first;
  {
    mlir::ScopedDiagnosticHandler handler(
        loc.getContext(), [&](mlir::Diagnostic &diagnostic) {
          if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error)
            return failure();
          if (first.empty())
            first = diagnostic.str();
          return success();
        });
    if (step())
      return success();
  }
  return refuse(loc, "this (" + first + ")");
}

/// Makes an imported \p symbol, which came from \p loc, fit to be printed.
static LogicalResult finish(mlir::Operation *symbol, mlir::Location loc) {
  if (hasLostDoubleDouble(symbol))
    return refuse(loc, "a constant of type 'ppc_fp128'");
  spellWideFloatsAsBits(symbol);
  return runAt(loc, [&] { return succeeded(mlir::verify(symbol)); });
}

mlir::OwningOpRef<mlir::ModuleOp> cir::emitLLVMDialect(mlir::ModuleOp module,
                                                       Import purpose) {
  LLVMContext context;
  Origins origins(module);
  auto note = [&](mlir::Operation *op, BasicBlock &block) {
    origins.note(op, block);
  };
  std::unique_ptr<Module> emitted =
      emitLLVM(module, context, {/*fromCIRGen=*/false, note});
  if (!emitted || failed(checkExpressible(*emitted, origins)))
    return nullptr;
  for_each(*emitted, expandWideAtomics);
  bool usesGenericIntrinsics = any_of(*emitted, isVectorLdexp);
  bool hasDebugInfo = !emitted->debug_compile_units().empty();
  CarriedLocations locations;
  if (purpose == Import::ForCore) {
    StripDebugInfo(*emitted);
    mlir::core::promoteScalars(*emitted);
    locations.attach(*emitted, [&](const Instruction &instruction) {
      return origins.find(instruction);
    });
  } else {
    dropImpliedAlignments(module, *emitted);
  }

  SmallVector<std::string> zeros = hideZeros(*emitted);

  // Whatever else the importer or the dialect's verifiers reject is reported at
  // the module or the symbol.
  mlir::OwningOpRef<mlir::ModuleOp> imported;
  if (failed(runAt(module.getLoc(), [&] {
        // The way back has the target's layout, and the rest is checked above.
        mlir::ScopedDiagnosticHandler quiet(
            module.getContext(), [&](mlir::Diagnostic &diagnostic) {
              return success(purpose == Import::ForCore &&
                             diagnostic.getSeverity() ==
                                 mlir::DiagnosticSeverity::Warning);
            });
        imported = mlir::translateLLVMIRToModule(
            std::move(emitted), module.getContext(),
            /*emitExpensiveWarnings=*/false,
            /*dropDICompositeTypeElements=*/false, /*loadAllDialects=*/false,
            usesGenericIntrinsics);
        return bool(imported);
      })))
    return nullptr;
  restoreZeros(*imported, zeros);
  for (auto symbol : imported->getOps<mlir::SymbolOpInterface>()) {
    mlir::Location loc = origins.find(symbol.getName());
    if (purpose == Import::ForCore)
      locations.restore(symbol, loc);
    if (failed(finish(symbol, loc)))
      return nullptr;
  }
  if (hasDebugInfo)
    dropUnnamedEncodings(*imported);
  return imported;
}
