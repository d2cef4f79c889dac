//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The way back. MLIR's own passes do the lowering, once each function that C
// can see takes pointers in place of memrefs.
//
//===----------------------------------------------------------------------===//

#include "Raise.h"
#include "Tables.h"
#include "Views.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/Transforms/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace mlir;
using namespace mlir::core;

void core::registerDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect,
                  cf::ControlFlowDialect, DLTIDialect, func::FuncDialect,
                  index::IndexDialect, LLVM::LLVMDialect, math::MathDialect,
                  memref::MemRefDialect, scf::SCFDialect, ub::UBDialect,
                  vector::VectorDialect>();
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
}

/// Returns an op that may read the first length of \p memref, or null.
static Operation *findLengthUser(Value memref, SymbolTableCollection &tables,
                                 DenseSet<Value> &visited) {
  if (!visited.insert(memref).second)
    return nullptr;
  for (OpOperand &use : memref.getUses()) {
    Operation *user = use.getOwner();
    auto size = dyn_cast<memref::DimOp>(user);
    if (isa<affine::AffineLoadOp, affine::AffineStoreOp, memref::LoadOp,
            memref::StoreOp, vector::LoadOp, vector::StoreOp,
            memref::ExtractAlignedPointerAsIndexOp, memref::ReinterpretCastOp,
            memref::SubViewOp, UnrealizedConversionCastOp>(user) ||
        (size && size.getConstantIndex().value_or(0) > 0))
      continue;
    Value next;
    if (auto call = dyn_cast<func::CallOp>(user)) {
      auto callee = cast<func::FuncOp>(call.resolveCallableInTable(&tables));
      if (callee.isExternal())
        continue;
      next = callee.getArgument(use.getOperandNumber());
    } else if (auto cast = dyn_cast<memref::CastOp>(user)) {
      if (cast.getType().hasStaticShape())
        continue;
      next = cast;
    }
    if (Operation *found = next ? findLengthUser(next, tables, visited) : user)
      return found;
  }
  return nullptr;
}

static LogicalResult checkSignature(func::FuncOp function,
                                    ArrayRef<Operation *> users,
                                    SymbolTableCollection &tables) {
  auto refuse = [&](Location loc) {
    return emitError(loc) << "'" << function.getName()
                          << "' cannot have the C ABI: ";
  };
  if (function.getNumResults() > 1 ||
      llvm::any_of(function.getResultTypes(), llvm::IsaPred<BaseMemRefType>))
    return refuse(function.getLoc()) << "it returns a memref or several values";
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (!isa<BaseMemRefType>(type))
      continue;
    auto array = dyn_cast<MemRefType>(type);
    if (!array || !isViewable(array))
      return refuse(function.getLoc())
             << "a pointer does not tell the strides of " << type;
    if (!llvm::all_of(users, llvm::IsaPred<func::CallOp>))
      return refuse(function.getLoc())
             << "it takes a memref, and its address is taken";
    if (function.isExternal() || array.hasStaticShape())
      continue;
    DenseSet<Value> visited;
    if (Operation *user =
            findLengthUser(function.getArgument(index), tables, visited))
      return refuse(user->getLoc())
             << "a pointer does not tell the length of " << type;
  }
  return success();
}

static void takePointers(func::FuncOp function, ArrayRef<Operation *> users) {
  OpBuilder builder(function);
  SmallVector<Type> types(function.getArgumentTypes());
  for (auto [index, type] : llvm::enumerate(types)) {
    auto array = dyn_cast<MemRefType>(type);
    if (!array)
      continue;
    type = builder.getType<LLVM::LLVMPointerType>();
    for (Operation *call : users) {
      builder.setInsertionPoint(call);
      call->setOperand(index, createPointer(builder, call->getLoc(),
                                            call->getOperand(index)));
    }
    if (function.isExternal())
      continue;
    BlockArgument parameter = function.getArgument(index);
    parameter.setType(type);
    builder.setInsertionPointToStart(&function.front());
    Value view = createView(builder, function.getLoc(), parameter, array);
    parameter.replaceAllUsesExcept(view, view.getDefiningOp());
  }
  function.setType(builder.getFunctionType(types, function.getResultTypes()));
  function->removeAttr(barePointersAttrName);
}

/// Makes each `i1` that \p function hands to C a `_Bool`.
static void extendBools(func::FuncOp function) {
  StringRef name = LLVM::LLVMDialect::getZExtAttrName();
  auto unit = UnitAttr::get(function.getContext());
  if (function.isExternal()) {
    for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
      if (type.isInteger(1))
        function.setArgAttr(index, name, unit);
  } else if (function.getNumResults() &&
             function.getResultTypes().front().isInteger(1)) {
    function.setResultAttr(0, name, unit);
  }
}

static LogicalResult applyCABI(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (auto function : module.getOps<func::FuncOp>()) {
    bool isInternal = function.isPrivate() && !function.isExternal();
    if (isInternal && !function->hasAttr("llvm.linkage"))
      function->setAttr(
          "llvm.linkage",
          LLVM::LinkageAttr::get(module.getContext(), LLVM::Linkage::Internal));
    if ((isInternal && !function->hasAttr(barePointersAttrName)) ||
        function.getName().starts_with("llvm."))
      continue;
    if (failed(checkSignature(function, users.getUsers(function), tables)))
      return failure();
    takePointers(function, users.getUsers(function));
    extendBools(function);
  }
  expandViews(module);
  return success();
}

/// Refuses what MLIR 22 would lower wrongly.
static LogicalResult checkLowerable(ModuleOp module) {
  Type pointer = LLVM::LLVMPointerType::get(module.getContext());
  bool hasWidePointers = DataLayout(module).getTypeSizeInBits(pointer) == 64;
  WalkResult walk = module.walk([&](Operation *op) -> WalkResult {
    if (isa<memref::AllocOp>(op) && !hasWidePointers)
      return emitError(op->getLoc(),
                       "'memref.alloc' is not supported on a 32-bit target");
    if (auto choice = dyn_cast<scf::IndexSwitchOp>(op))
      for (int64_t value : choice.getCases())
        if (!llvm::isInt<32>(value) && !llvm::isUInt<32>(value))
          return emitError(op->getLoc(),
                           "a case of more than 32 bits is not supported");
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}

/// MLIR's pass for this also merges blocks that differ only in constants, and
/// an intrinsic may need its operand to stay one.
static void expandStridedMetadata(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  memref::populateExpandStridedMetadataPatterns(patterns);
  (void)applyPatternsGreedily(
      module, std::move(patterns),
      GreedyRewriteConfig().setRegionSimplificationLevel(
          GreedySimplifyRegionLevel::Normal));
}

static void buildPipeline(OpPassManager &passes, ModuleOp module) {
  bool hasVectors = false, hasMath = false;
  module.walk([&](Operation *op) {
    hasVectors |= isa_and_present<vector::VectorDialect>(op->getDialect());
    hasMath |= isa_and_present<math::MathDialect>(op->getDialect());
  });
  if (hasVectors)
    passes.addPass(createConvertVectorToSCFPass());
  passes.addPass(createLowerAffinePass());
  passes.addPass(createSCFToControlFlowPass());
  if (hasVectors)
    passes.addPass(createConvertVectorToLLVMPass());
  if (hasMath) {
    passes.addPass(createConvertMathToLLVMPass());
    passes.addPass(createConvertMathToLibmPass());
  }
  passes.addPass(createConvertFuncToLLVMPass());
  passes.addPass(createFinalizeMemRefToLLVMConversionPass());
  passes.addPass(createArithToLLVMConversionPass());
  passes.addPass(createConvertIndexToLLVMPass());
  passes.addPass(createConvertControlFlowToLLVMPass());
  passes.addPass(createUBToLLVMConversionPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
}

std::unique_ptr<llvm::Module>
core::translateToLLVMIR(ModuleOp module, llvm::LLVMContext &context,
                        bool hasLineTables) {
  module.getContext()->loadAllAvailableDialects();
  if (failed(checkLowerable(module)) || failed(applyCABI(module)))
    return nullptr;
  if (auto flags = dyn_cast_if_present<ArrayAttr>(
          module->removeAttr(moduleFlagsAttrName))) {
    auto builder = OpBuilder::atBlockEnd(module.getBody());
    LLVM::ModuleFlagsOp::create(builder, module.getLoc(), flags);
  }
  // The lowering drops these.
  SmallVector<std::pair<StringAttr, StringRef>> marks;
  for (auto symbol : module.getOps<SymbolOpInterface>())
    for (StringRef mark : {"no_inline", "dso_local"})
      if (symbol->hasAttr(mark))
        marks.emplace_back(symbol.getNameAttr(), mark);

  llvm::for_each(module.getOps<LLVM::GlobalOp>(), cutTable);
  expandStridedMetadata(module);
  PassManager passes(module->getName());
  buildPipeline(passes, module);
  if (hasLineTables)
    passes.addPass(LLVM::createDIScopeForLLVMFuncOpPass());
  if (failed(passes.run(module)))
    return nullptr;
  SymbolTable symbols(module);
  for (auto [name, mark] : marks)
    symbols.lookup(name)->setAttr(mark, UnitAttr::get(module.getContext()));

  WalkResult walk = module.getBody()->walk([](Operation *op) -> WalkResult {
    if (isa<LLVM::LLVMDialect>(op->getDialect()) ||
        isa<UnrealizedConversionCastOp>(op))
      return WalkResult::advance();
    return emitError(op->getLoc())
           << "the op '" << op->getName() << "' is not supported in this form";
  });
  if (walk.wasInterrupted())
    return nullptr;
  std::unique_ptr<llvm::Module> result = translateModuleToLLVMIR(
      module, context, "core", /*disableVerification=*/true);
  std::string fault;
  llvm::raw_string_ostream os(fault);
  if (!result || !llvm::verifyModule(*result, &os))
    return result;
  emitError(module.getLoc()) << "the module gives invalid LLVM IR: "
                             << StringRef(fault).split('\n').first;
  return nullptr;
}
