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
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "clang/CIR/Lowering/EmitLLVM.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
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

  mlir::Location find(StringRef symbol) const {
    mlir::Operation *op = symbols.lookup(symbol);
    return (op ? op : module)->getLoc();
  }

  mlir::Location find(const Instruction &instruction) const {
    mlir::LocationAttr loc = instructions.lookup(&instruction);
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

// Each of these names what the dialect lacks, or returns an empty string.

static std::string findLack(llvm::CallingConv::ID convention) {
  if (mlir::LLVM::cconv::symbolizeCConv(convention))
    return {};
  return ("the calling convention '" +
          stringifyCallingConv(static_cast<cir::CallingConv>(convention)) + "'")
      .str();
}

static std::string findLack(const CallBase &call) {
  if (isa<CallBrInst>(call))
    return "'asm goto'";
  // The attributes of a call are dropped, but those of a callee are kept.
  for (auto kind : {Attribute::NoCfCheck, Attribute::ReturnsTwice})
    if (call.isIndirectCall() && call.hasFnAttr(kind))
      return ("'" + Attribute::getNameFromAttrKind(kind) +
              "' on an indirect call")
          .str();

  switch (call.getIntrinsicID()) {
  case Intrinsic::experimental_constrained_fpext:
  case Intrinsic::experimental_constrained_fptrunc:
  case Intrinsic::experimental_constrained_sitofp:
  case Intrinsic::experimental_constrained_uitofp:
  case Intrinsic::experimental_noalias_scope_decl:
    return {};
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register:
  case Intrinsic::write_register:
    return "access to a named register";
  default:
    break;
  }
  if (none_of(call.args(), IsaPred<MetadataAsValue>))
    return findLack(call.getCallingConv());
  StringRef name = Intrinsic::getBaseName(call.getIntrinsicID());
  return isa<ConstrainedFPIntrinsic>(call)
             ? ("strict floating point ('" + name + "')").str()
             : ("the metadata operand of '" + name + "'").str();
}

static std::string findLack(const GlobalObject &object) {
  if (auto *function = dyn_cast<Function>(&object))
    return function->isDeclaration() && function->use_empty()
               ? ""
               : findLack(function->getCallingConv());
  auto *variable = dyn_cast<GlobalVariable>(&object);
  return variable && variable->getCodeModel() ? "a variable's own code model"
                                              : "";
}

static LogicalResult refuse(mlir::Location loc, const Twine &construct) {
  return mlir::emitError(loc) << "the LLVM dialect cannot express " << construct
                              << "; use cir-translate --cir-to-llvmir";
}

static LogicalResult checkExpressible(const Module &module,
                                      const Origins &origins) {
  for (const GlobalObject &object : module.global_objects())
    if (std::string lack = findLack(object); !lack.empty())
      return refuse(origins.find(object.getName()), lack);
  for (const Function &function : module)
    for (const Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        if (std::string lack = findLack(*call); !lack.empty())
          return refuse(origins.find(instruction), lack);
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

mlir::OwningOpRef<mlir::ModuleOp> cir::emitLLVMDialect(mlir::ModuleOp module) {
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

  // Whatever else the importer or the dialect's verifiers reject is reported at
  // the module or the symbol.
  mlir::OwningOpRef<mlir::ModuleOp> imported;
  if (failed(runAt(module.getLoc(), [&] {
        imported = mlir::translateLLVMIRToModule(
            std::move(emitted), module.getContext(),
            /*emitExpensiveWarnings=*/false,
            /*dropDICompositeTypeElements=*/false, /*loadAllDialects=*/false,
            usesGenericIntrinsics);
        return bool(imported);
      })))
    return nullptr;
  for (auto symbol : imported->getOps<mlir::SymbolOpInterface>())
    if (failed(runAt(origins.find(symbol.getName()),
                     [&] { return succeeded(mlir::verify(symbol)); })))
      return nullptr;
  if (hasDebugInfo)
    dropUnnamedEncodings(*imported);
  return imported;
}
