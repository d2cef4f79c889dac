//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits calls of functions, intrinsics and inline assembly.
//
//===----------------------------------------------------------------------===//

#include "Coroutines.h"
#include "FunctionEmitter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/Support/Error.h"

using namespace cir;
using namespace cir::lowering;
using llvm::Value;

static llvm::SmallVector<Value *, 8> getOperands(FunctionEmitter &e,
                                                 mlir::ValueRange operands) {
  return llvm::map_to_vector<8>(operands, [&](mlir::Value value) {
    return e.aggregates.getOperand(value);
  });
}

/// Returns the type of a function that takes exactly \p args.
static llvm::FunctionType *getSignature(FunctionEmitter &e, mlir::Value result,
                                        llvm::ArrayRef<Value *> args) {
  return llvm::FunctionType::get(
      result ? e.getType(result) : e.builder.getVoidTy(),
      llvm::map_to_vector<8>(args, [](Value *arg) { return arg->getType(); }),
      false);
}

static bool accepts(llvm::FunctionType *type, llvm::ArrayRef<Value *> args) {
  size_t count = type->getNumParams();
  return (type->isVarArg() ? args.size() >= count : args.size() == count) &&
         llvm::all_of(llvm::zip(type->params(), args), [](auto pair) {
           return std::get<0>(pair) == std::get<1>(pair)->getType();
         });
}

using Bundles = llvm::SmallVector<llvm::OperandBundleDef, 1>;

static Bundles getBundles(FunctionEmitter &e, mlir::Operation *op) {
  Bundles bundles;
  if (auto type = mlir::dyn_cast_or_null<mlir::IntegerAttr>(
          op->getDiscardableAttr("cir.kcfi_type")))
    bundles.emplace_back("kcfi", e.builder.getInt(type.getValue()));
  return bundles;
}

static llvm::CallBase *createCall(FunctionEmitter &e, CallOp op,
                                  llvm::FunctionCallee callee,
                                  llvm::ArrayRef<Value *> args) {
  Bundles bundles = getBundles(e, op);
  if (op.getUnwindAttr()) {
    llvm::BasicBlock *next = e.flow.createBlock("invoke.cont");
    llvm::InvokeInst *invoke = e.builder.CreateInvoke(
        callee, next, e.module.getLabel(&e.function, op.getUnwindAttr()), args,
        bundles);
    e.flow.end(invoke);
    e.flow.join(next);
    return invoke;
  }
  if (auto *function = llvm::dyn_cast<llvm::Function>(callee.getCallee());
      e.convergence && function && function->isConvergent())
    bundles.emplace_back("convergencectrl", e.convergence);
  llvm::CallInst *call = e.builder.CreateCall(callee, args, bundles);
  if (op.getMusttail())
    call->setTailCallKind(llvm::CallInst::TCK_MustTail);
  else if (op->getDiscardableAttr("cir.notail"))
    call->setTailCallKind(llvm::CallInst::TCK_NoTail);
  return call;
}

static llvm::CallBase *createCall(FunctionEmitter &e, TryCallOp op,
                                  llvm::FunctionCallee callee,
                                  llvm::ArrayRef<Value *> args) {
  if (op.getUnwindDest()->getOps<InflightExceptionOp>().empty())
    e.module.error(op.getLoc())
        << "'cir.try_call' must unwind to a cir.eh.inflight_exception";
  llvm::InvokeInst *invoke = e.builder.CreateInvoke(
      callee, e.flow.getBlock(op.getNormalDest()),
      e.flow.getBlock(op.getUnwindDest()), args, getBundles(e, op));
  e.flow.end(invoke);
  return invoke;
}

template <typename OpT> static Value *emitCall(FunctionEmitter &e, OpT op) {
  Value *callee;
  mlir::Type calleeType;
  if (op.isIndirect()) {
    callee = e.get(op.getOperand(0));
    calleeType = op.getIndirectType();
  } else {
    ModuleEmitter::Symbol symbol =
        e.module.getSymbol(op.getCalleeAttr().getAttr());
    callee = symbol.address;
    calleeType = symbol.type;
  }

  // An unprototyped or indirect call need not match its callee's type.
  auto args = getOperands(e, op.getArgOperands());
  llvm::FunctionType *type =
      e.module.types.getFunction(mlir::cast<FuncType>(calleeType));
  mlir::Value result = op.getResult();
  if (!accepts(type, args) ||
      (result && e.getType(result) != type->getReturnType()))
    type = getSignature(e, result, args);

  llvm::CallBase *call = createCall(e, op, {type, callee}, args);
  call->setAttributes(e.module.attributes.getList(op));
  if (e.builder.getIsFPConstrained())
    e.builder.setConstrainedFPCallAttr(call);
  if (op.getCallingConv())
    call->setCallingConv(llvm::to_underlying(*op.getCallingConv()));
  else if (auto *function = llvm::dyn_cast<llvm::Function>(callee))
    call->setCallingConv(function->getCallingConv());
  return call;
}

static void addAttributes(FunctionEmitter &e, llvm::CallBase *call,
                          mlir::Operation *op) {
  for (llvm::Attribute attr : e.module.attributes.getSet(op))
    call->addFnAttr(attr);
}

/// Adds a placeholder for each token that \p id takes, and returns the call's
/// type.
static llvm::FunctionType *addTokens(FunctionEmitter &e, LLVMIntrinsicCallOp op,
                                     llvm::Intrinsic::ID id,
                                     llvm::SmallVectorImpl<Value *> &args) {
  e.function.setPresplitCoroutine();
  llvm::FunctionType *full =
      llvm::Intrinsic::getType(e.module.getContext(), id);
  for (auto [index, parameter] : llvm::enumerate(full->params()))
    if (parameter->isTokenTy() && index <= args.size())
      args.insert(args.begin() + index,
                  llvm::ConstantTokenNone::get(e.module.getContext()));
  llvm::FunctionType *type = getSignature(e, op.getResult(), args);
  return full->getReturnType()->isTokenTy() && !op.getResult()
             ? llvm::FunctionType::get(full->getReturnType(), type->params(),
                                       false)
             : type;
}

/// CIR has a tile of AMX as a vector. Returns null unless \p op fits an
/// intrinsic that takes or gives tiles.
static Value *tryEmitOnTiles(FunctionEmitter &e, LLVMIntrinsicCallOp op,
                             llvm::Intrinsic::ID id,
                             llvm::SmallVector<Value *, 8> args) {
  if (llvm::Intrinsic::isOverloaded(id))
    return nullptr;
  llvm::FunctionType *own = llvm::Intrinsic::getType(e.module.getContext(), id);
  llvm::FunctionType *given = getSignature(e, op.getResult(), args);
  llvm::Type *vector = llvm::FixedVectorType::get(e.builder.getInt32Ty(), 256);
  if (!std::equal(own->subtype_begin(), own->subtype_end(),
                  given->subtype_begin(), given->subtype_end(),
                  [&](llvm::Type *wanted, llvm::Type *type) {
                    return type == (wanted->isX86_AMXTy() ? vector : wanted);
                  }))
    return nullptr;
  for (auto [arg, type] : llvm::zip(args, own->params()))
    if (type->isX86_AMXTy())
      arg = e.builder.CreateIntrinsic(llvm::Intrinsic::x86_cast_vector_to_tile,
                                      vector, arg);
  Value *result = e.builder.CreateIntrinsic(id, args);
  return result->getType()->isX86_AMXTy()
             ? e.builder.CreateIntrinsic(
                   llvm::Intrinsic::x86_cast_tile_to_vector, vector, result)
             : result;
}

/// Arm's exclusive accesses take their width from what their last operand
/// points to.
static bool isExclusiveAccess(llvm::Intrinsic::ID id) {
  using namespace llvm::Intrinsic;
  return llvm::is_contained<ID>({aarch64_ldxr, aarch64_ldaxr, aarch64_stxr,
                                 aarch64_stlxr, arm_ldrex, arm_ldaex, arm_strex,
                                 arm_stlex},
                                id);
}

static void addElementType(FunctionEmitter &e, llvm::CallInst *call,
                           unsigned index, PointerType pointer) {
  call->addParamAttr(
      index,
      llvm::Attribute::get(e.module.getContext(), llvm::Attribute::ElementType,
                           e.module.types.getMemory(pointer.getPointee())));
}

/// Gives an intrinsic of BPF's relocations the types that it is about.
static void describeRelocation(FunctionEmitter &e, LLVMIntrinsicCallOp op,
                               llvm::CallInst *call) {
  if (llvm::is_contained({llvm::Intrinsic::preserve_array_access_index,
                          llvm::Intrinsic::preserve_struct_access_index},
                         call->getIntrinsicID()))
    if (auto base = mlir::dyn_cast<PointerType>(op.getOperand(0).getType()))
      addElementType(e, call, 0, base);
  mlir::Attribute attr = op->getDiscardableAttr("cir.relocated_type");
  if (!attr)
    return;
  auto id = mlir::dyn_cast<DebugID>(attr);
  llvm::MDNode *type =
      id ? e.module.debugNodes.get(fuseWithNode(id, op.getLoc())) : nullptr;
  if (llvm::isa_and_present<llvm::DIType>(type))
    call->setMetadata(llvm::LLVMContext::MD_preserve_access_index, type);
  else if (!e.module.hasFailed())
    e.module.error(op.getLoc())
        << "'cir.relocated_type' must be the debug node of a type";
}

static Value *emitIntrinsicCall(FunctionEmitter &e, LLVMIntrinsicCallOp op) {
  llvm::StringRef name = op.getIntrinsicName();
  name.consume_front("llvm.");
  llvm::Intrinsic::ID id =
      llvm::Intrinsic::lookupIntrinsicID(("llvm." + name).str());
  if (!id) {
    e.module.error(op.getLoc()) << "LLVM has no intrinsic '" << name << "'";
    return nullptr;
  }

  auto args = getOperands(e, op.getArgs());
  // A few intrinsics take a name first, such as that of a register.
  if (auto node = op->getAttrOfType<MDNodeAttr>("cir.metadata_operand"))
    args.insert(args.begin(),
                llvm::MetadataAsValue::get(e.module.getContext(),
                                           e.module.attributes.getNode(node)));
  if (auto node = op->getAttrOfType<MDNodeAttr>("cir.type_id");
      node && node.getOperands().size() == 1)
    args.push_back(llvm::MetadataAsValue::get(
        e.module.getContext(),
        e.module.attributes.getTypeId(
            e.module.attributes.getNode(node)->getOperand(0))));
  llvm::FunctionType *type = hasCoroutineToken(id)
                                 ? addTokens(e, op, id, args)
                                 : getSignature(e, op.getResult(), args);
  if (id == llvm::Intrinsic::fake_use && !op.getResult())
    return e.builder.CreateCall(
        llvm::Intrinsic::getOrInsertDeclaration(e.function.getParent(), id),
        args);
  llvm::SmallVector<llvm::Type *> overloads;
  if (!llvm::Intrinsic::getIntrinsicSignature(id, type, overloads)) {
    if (Value *result = tryEmitOnTiles(e, op, id, args))
      return result;
    e.module.error(op.getLoc())
        << "the intrinsic '" << name << "' does not have this signature";
    return nullptr;
  }
  Value *result = e.createMath(id, type->getReturnType(), args);
  auto *call = llvm::cast<llvm::CallInst>(result);
  addAttributes(e, call, op);
  if (isExclusiveAccess(id)) {
    auto pointer = mlir::dyn_cast<PointerType>(op.getArgs().back().getType());
    if (!pointer || !mlir::isa<IntType>(pointer.getPointee())) {
      e.module.error(op.getLoc())
          << "the intrinsic '" << name << "' needs a pointer to an integer";
      return nullptr;
    }
    addElementType(e, call, args.size() - 1, pointer);
  }
  describeRelocation(e, op, call);
  return call;
}

static Value *emitTokenNone(FunctionEmitter &e, TokenNoneOp) {
  return llvm::ConstantTokenNone::get(e.module.getContext());
}

static Value *createCoroIntrinsic(FunctionEmitter &e, mlir::Operation *op,
                                  llvm::Intrinsic::ID id) {
  auto args = getOperands(e, op->getOperands());
  llvm::FunctionType *type = getSignature(
      e, op->getNumResults() ? op->getResult(0) : mlir::Value(), args);
  llvm::SmallVector<llvm::Type *> overloads;
  if (!llvm::Intrinsic::getIntrinsicSignature(id, type, overloads))
    e.module.error(op->getLoc())
        << "'" << op->getName() << "' does not have this signature in LLVM";
  else if (id == llvm::Intrinsic::coro_id &&
           std::exchange(e.hasCoroutineId, true))
    e.module.error(op->getLoc())
        << "a function can have only one '" << op->getName() << "'";
  else
    return e.builder.CreateIntrinsic(id, overloads, args);
  return nullptr;
}

template <typename OpT, llvm::Intrinsic::ID id>
static Value *emitCoro(FunctionEmitter &e, OpT op) {
  return createCoroIntrinsic(e, op, id);
}

/// Gives each operand that is an address the type of what it points to.
static void setElementTypes(FunctionEmitter &e, InlineAsmOp op,
                            llvm::CallBase *call, llvm::InlineAsm *assembly) {
  unsigned index = 0;
  for (const llvm::InlineAsm::ConstraintInfo &info :
       assembly->ParseConstraints()) {
    if (!info.hasArg())
      continue;
    auto pointer = mlir::dyn_cast<PointerType>(op->getOperand(index).getType());
    if (info.isIndirect && pointer)
      call->addParamAttr(
          index, llvm::Attribute::get(
                     e.module.getContext(), llvm::Attribute::ElementType,
                     e.module.types.getMemory(pointer.getPointee())));
    ++index;
  }
}

/// Emits an `asm goto`, whose ways out all meet again with their number.
static llvm::CallBase *createCallBr(FunctionEmitter &e, InlineAsmOp op,
                                    llvm::InlineAsm *assembly,
                                    llvm::ArrayRef<Value *> args) {
  mlir::Value way = op.getResults().back();
  llvm::SmallVector<llvm::BasicBlock *> ways;
  for (unsigned i = 0; i <= *op.getLabels(); ++i)
    ways.push_back(e.flow.createBlock("asm.way"));
  llvm::CallBase *call = e.builder.CreateCallBr(
      assembly, ways[0], llvm::ArrayRef(ways).drop_front(), args);
  e.flow.end(call);

  llvm::BasicBlock *exit = e.flow.createBlock("asm.end");
  auto *phi = llvm::PHINode::Create(e.getType(way), ways.size(), "", exit);
  for (auto [number, block] : llvm::enumerate(ways)) {
    e.flow.join(block);
    phi->addIncoming(
        llvm::ConstantInt::get(phi->getType(), number, false, true), block);
    e.flow.jump(exit);
  }
  e.flow.join(exit);
  e.set(way, phi);
  return call;
}

static Value *emitAsm(FunctionEmitter &e, InlineAsmOp op) {
  auto args = getOperands(e, op->getOperands());
  bool hasOutput = op.getNumResults() > op.getLabels().has_value();
  llvm::FunctionType *type =
      getSignature(e, hasOutput ? op.getResult(0) : mlir::Value(), args);
  if (llvm::Error error = llvm::InlineAsm::verify(type, op.getConstraints())) {
    e.module.error(op.getLoc())
        << "invalid constraints: " << llvm::toString(std::move(error));
    return nullptr;
  }
  if (op.getLabels().value_or(0) != op.getConstraints().count('!')) {
    e.module.error(op.getLoc()) << "each label needs a '!i' constraint";
    return nullptr;
  }

  auto *assembly = llvm::InlineAsm::get(
      type, op.getAsmString(), op.getConstraints(), op.getSideEffects(),
      /*isAlignStack=*/false,
      op.getAsmFlavor() == AsmFlavor::x86_intel ? llvm::InlineAsm::AD_Intel
                                                : llvm::InlineAsm::AD_ATT);
  llvm::CallBase *call = op.getLabels() ? createCallBr(e, op, assembly, args)
                                        : e.builder.CreateCall(assembly, args);
  addAttributes(e, call, op);
  setElementTypes(e, op, call, assembly);
  if (hasOutput || !op.getLabels())
    return call;
  e.module.attributes.annotate(call, op);
  return nullptr;
}

void lowering::addCallHandlers(HandlerTable &table) {
  table.add(emitCall<CallOp>);
  table.add(emitCall<TryCallOp>);
  table.add(emitIntrinsicCall);
  table.add(emitAsm);
  table.add(emitTokenNone);
  table.add(emitCoro<CoroAllocOp, llvm::Intrinsic::coro_alloc>);
  table.add(emitCoro<CoroAlignOp, llvm::Intrinsic::coro_align>);
  table.add(emitCoro<CoroBeginOp, llvm::Intrinsic::coro_begin>);
  table.add(emitCoro<CoroDestroyOp, llvm::Intrinsic::coro_destroy>);
  table.add(emitCoro<CoroDoneOp, llvm::Intrinsic::coro_done>);
  table.add(emitCoro<CoroEndOp, llvm::Intrinsic::coro_end>);
  table.add(emitCoro<CoroFreeOp, llvm::Intrinsic::coro_free>);
  table.add(emitCoro<CoroIdOp, llvm::Intrinsic::coro_id>);
  table.add(emitCoro<CoroNoopOp, llvm::Intrinsic::coro_noop>);
  table.add(emitCoro<CoroPromiseOp, llvm::Intrinsic::coro_promise>);
  table.add(emitCoro<CoroResumeOp, llvm::Intrinsic::coro_resume>);
  table.add(emitCoro<CoroSaveOp, llvm::Intrinsic::coro_save>);
  table.add(emitCoro<CoroSizeOp, llvm::Intrinsic::coro_size>);
  table.add(emitCoro<CoroSuspendOp, llvm::Intrinsic::coro_suspend>);
}
