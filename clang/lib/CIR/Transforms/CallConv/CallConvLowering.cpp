//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The `cir-call-conv-lowering` pass. It plans every function's signature, and
// then rewrites each body in one walk. See docs/calling-conventions.md.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Transforms/CallConvLowering.h"
#include "BodyRewriter.h"
#include "Classifier.h"
#include "Escapes.h"
#include "VAArgBuilder.h"
#include "WireAttributes.h"
#include "mlir/Dialect/DLTI/DLTI.h"

using namespace cir;
using namespace cir::callconv;
using llvm::LogicalResult;
using mlir::ModuleOp;
using mlir::Operation;
using mlir::Value;

namespace {
/// What the users of a function need to know about it.
struct Signature {
  FuncType sourceType;
  ClassificationAttr classification;
  const WirePlan *plan = nullptr;
  bool noProto = false;
};

/// The ops in a function's body that the convention bears on.
struct Sites {
  explicit Sites(Operation *root);

  /// A `cir.try_call` is a plain call until it has been rewritten.
  llvm::SmallVector<std::pair<CallOp, mlir::Block *>> calls;
  llvm::SmallVector<ReturnOp> returns;
  llvm::SmallVector<VAArgOp> vaArgs;
  llvm::SmallVector<GetGlobalOp> addresses;
};

class ModuleLowering {
public:
  ModuleLowering(ModuleOp module, Classifier::Source source,
                 llvm::StringRef attrName, AVXLevel avxLevel)
      : module(module), layout(module), target(module),
        classifier(module, layout, target, source, attrName, avxLevel),
        style(classifier.getStyle(followsUpstream(module.getContext()))),
        planner(layout, style), attributes(module, layout, style) {
    auto info = module->getAttrOfType<OptInfoAttr>(CIRDialect::optInfoAttrName);
    isOptimizing = info && info.getLevel() > 0;
    // Emission casts any other slot from the target's address space.
    if (auto space = mlir::dyn_cast_or_null<mlir::IntegerAttr>(
            mlir::DataLayout(module).getAllocaMemorySpace());
        space && style.hasAddressSpaces && source != Classifier::Source::X86_64)
      slotSpace = space.getValue().getLimitedValue(llvm::maxUIntN(24));
  }

  LogicalResult run();

private:
  LogicalResult planFunction(FuncOp function);
  LogicalResult lowerFunction(FuncOp function);
  void lowerAddress(GetGlobalOp op, MemoryBuilder &builder);
  LogicalResult lowerVAArg(VAArgOp op, MemoryBuilder &builder);
  const Signature *getCallee(CallOp call) const;
  const WirePlan *planCall(CallOp call);
  Value getCallTarget(CallOp call, const WirePlan &plan,
                      MemoryBuilder &builder);
  LogicalResult lowerCall(const PlannedCall &planned, BodyRewriter &rewriter,
                          MemoryBuilder &builder);
  LogicalResult lowerBody(FuncOp function, const WirePlan &plan);

  ModuleOp module;
  Layout layout;
  Target target;
  Classifier classifier;
  Style style;
  Planner planner;
  WireAttributes attributes;
  bool isOptimizing;
  unsigned slotSpace = 0;
  llvm::DenseMap<mlir::StringAttr, Signature> signatures;
};
} // namespace

static std::pair<CallOp, mlir::Block *> unpack(TryCallOp op) {
  mlir::Block *unwindDest = op.getUnwindDest();
  return {op.dropUnwinding(), unwindDest};
}

Sites::Sites(Operation *root) {
  root->walk([&](Operation *op) {
    if (auto call = mlir::dyn_cast<CallOp>(op))
      calls.emplace_back(call, nullptr);
    else if (auto tried = mlir::dyn_cast<TryCallOp>(op))
      calls.push_back(unpack(tried));
    else if (auto address = mlir::dyn_cast<GetGlobalOp>(op))
      addresses.push_back(address);
    else if (auto exit = mlir::dyn_cast<ReturnOp>(op))
      returns.push_back(exit);
    else if (auto vaArg = mlir::dyn_cast<VAArgOp>(op))
      vaArgs.push_back(vaArg);
  });
}

LogicalResult ModuleLowering::planFunction(FuncOp function) {
  Signature &signature = signatures[function.getSymNameAttr()];
  signature.sourceType = function.getFunctionType();
  signature.noProto = function.getNoProto();
  signature.classification = classifier.take(function);
  if (signature.classification)
    signature.plan =
        planner.getPlan(signature.sourceType, signature.classification,
                        [&] { return function.emitOpError(); });
  return llvm::success(signature.plan);
}

/// Function pointers keep their source types, so that nothing that holds one
/// has to change. The address of a rewritten function is cast back.
void ModuleLowering::lowerAddress(GetGlobalOp op, MemoryBuilder &builder) {
  auto found = signatures.find(op.getNameAttr().getAttr());
  PointerType sourceType = op.getType();
  if (found == signatures.end() ||
      found->second.plan->wireType == sourceType.getPointee())
    return;
  op.getResult().setType(PointerType::get(found->second.plan->wireType,
                                          sourceType.getAddrSpace()));
  builder.moveBefore(op);
  builder.setInsertionPointAfter(op);
  Value cast = builder.castPointer(op, sourceType);
  op.getResult().replaceAllUsesExcept(cast, cast.getDefiningOp());
}

LogicalResult ModuleLowering::lowerVAArg(VAArgOp op, MemoryBuilder &builder) {
  // A made-up convention has no list format, and a GPU's is the back end's.
  if (classifier.isMadeUp() || classifier.isForGPU())
    return llvm::success();
  FetchVAArg *fetch = target.getVAArgFetcher(op.getMsAbi());
  if (!fetch)
    return op.emitError() << "va_arg is not supported for target '"
                          << target.getTriple().str() << "'";
  // One of that back end's two instruction selectors passes it as a double, and
  // the other as it is.
  if (fetch == fetchAppleARM64VAArg && isFloat(op.getType()) &&
      builder.layout.getSize(op.getType()) == 2)
    return op.emitError(
        "va_arg of a 16-bit float is not supported on Apple's arm64");

  auto type = FuncType::get({op.getType()}, VoidType::get(op.getContext()));
  ClassificationAttr classification = classifier.classify(op, type);
  const WirePlan *plan = classification
                             ? planner.getPlan(type, classification,
                                               [&] { return op.emitOpError(); })
                             : nullptr;
  if (!plan)
    return llvm::failure();
  VAArgBuilder(builder, op, plan->args.front()).lower(fetch);
  return llvm::success();
}

/// Returns null for an indirect call.
const Signature *ModuleLowering::getCallee(CallOp call) const {
  return call.isIndirect() ? nullptr
                           : &signatures.at(call.getCalleeAttr().getAttr());
}

/// Returns null after an error.
const WirePlan *ModuleLowering::planCall(CallOp call) {
  const Signature *callee = getCallee(call);
  mlir::OperandRange args = call.getArgOperands();
  bool startsAsCallee = false;
  if (callee) {
    llvm::ArrayRef<mlir::Type> inputs = callee->sourceType.getInputs();
    startsAsCallee =
        llvm::equal(args.take_front(inputs.size()).getTypes(), inputs);
    if (startsAsCallee && args.size() == inputs.size())
      return callee->plan;
  }

  auto type = FuncType::get(call.getContext(), llvm::to_vector(args.getTypes()),
                            llvm::to_vector(call.getResultTypes()),
                            /*varArg=*/false);
  ClassificationAttr classification = classifier.classify(
      call, type,
      startsAsCallee ? callee->classification : ClassificationAttr());
  if (!classification)
    return nullptr;
  return planner.getPlan(type, classification,
                         [&] { return call.emitOpError(); });
}

/// Returns the pointer that the wire call goes through, or null if it can name
/// its callee.
Value ModuleLowering::getCallTarget(CallOp call, const WirePlan &plan,
                                    MemoryBuilder &builder) {
  const Signature *callee = getCallee(call);
  if (callee && &plan == callee->plan)
    return {};
  FuncType sourceType = callee ? callee->sourceType : call.getIndirectType();
  FuncType wireType = plan.wireType;
  if (sourceType.isVarArg())
    wireType = plan.getVariadicWireType(
        std::min(sourceType.getInputs().size(), plan.args.size()));

  builder.moveBefore(call);
  Value pointer;
  if (callee) {
    // The arguments of an unprototyped callee are not checked.
    FuncType declared = callee->plan->wireType;
    if (wireType == declared ||
        (callee->noProto && wireType.getResults() == declared.getResults()))
      return {};
    pointer = GetGlobalOp::create(builder, PointerType::get(declared),
                                  call.getCalleeAttr());
  } else {
    pointer = call.getOperand(0);
  }
  unsigned space = mlir::cast<PointerType>(pointer.getType()).getAddrSpace();
  return builder.castPointer(pointer, PointerType::get(wireType, space));
}

LogicalResult ModuleLowering::lowerCall(const PlannedCall &planned,
                                        BodyRewriter &rewriter,
                                        MemoryBuilder &builder) {
  CallOp call = planned.call;
  const WirePlan &plan = *planned.plan;
  Value pointer = getCallTarget(call, plan, builder);
  bool keepsTarget =
      call.isIndirect() ? pointer == call.getOperand(0) : !pointer;
  if (plan.changesValues || !keepsTarget || call.getMusttail())
    call = rewriter.rewriteCall(planned, pointer);
  if (!call)
    return llvm::failure();
  call.removeAbiInfoAttr();
  attributes.apply(call, plan);
  if (planned.unwindDest)
    TryCallOp::replace(call, planned.unwindDest);
  return llvm::success();
}

/// Finds the results that can be built where they are stored.
static void findResultStores(FuncOp function,
                             llvm::MutableArrayRef<PlannedCall> calls,
                             const MemoryBuilder &builder) {
  std::optional<Escapes> escapes;
  for (PlannedCall &planned : calls) {
    // A pad could see the part of a result that was written before a throw.
    StoreOp store =
        planned.plan->hasSRet() && !planned.call.getUnwindAttr()
            ? findResultStore(planned.call, planned.plan->result, builder)
            : StoreOp();
    if (store && needsCheck(planned.plan->result, builder.style)) {
      if (!escapes)
        escapes.emplace(function);
      if (!escapes->isHiddenFrom(planned.call, store.getAddr()))
        continue;
    }
    planned.resultStore = store;
  }
}

LogicalResult ModuleLowering::lowerBody(FuncOp function, const WirePlan &plan) {
  Sites sites(function);
  MemoryBuilder builder(function, layout, style, slotSpace);
  bool ok = true;
  llvm::SmallVector<PlannedCall> calls;
  for (auto [call, unwindDest] : sites.calls) {
    if (const WirePlan *callPlan = planCall(call))
      calls.push_back({call, callPlan, StoreOp(), unwindDest});
    else
      ok = false;
  }
  findResultStores(function, calls, builder);

  for (GetGlobalOp op : sites.addresses)
    lowerAddress(op, builder);
  for (VAArgOp op : sites.vaArgs)
    ok &= succeeded(lowerVAArg(op, builder));
  BodyRewriter rewriter(function, plan, builder, isOptimizing);
  // A call that comes last finds the loads and stores that the others leave.
  llvm::SmallVector<PlannedCall> late;
  for (PlannedCall planned : calls) {
    if (style.rewritesCallsFirst && !planned.call.getMusttail())
      ok &= succeeded(lowerCall(planned, rewriter, builder));
    else
      late.push_back(planned);
  }
  if (plan.changesValues) {
    rewriter.rewriteParameters();
    rewriter.rewriteReturns(sites.returns);
  }
  for (const PlannedCall &planned : late)
    ok &= succeeded(lowerCall(planned, rewriter, builder));
  return llvm::success(ok && !rewriter.hasFailed());
}

LogicalResult ModuleLowering::lowerFunction(FuncOp function) {
  const WirePlan &plan = *signatures.at(function.getSymNameAttr()).plan;
  bool isDefinition = !function.getBody().empty();
  attributes.apply(function, plan, isDefinition);
  if (plan.changesValues)
    function.setFunctionType(plan.wireType);
  return isDefinition ? lowerBody(function, plan) : llvm::success();
}

LogicalResult ModuleLowering::run() {
  // One run reports every bad classification.
  bool ok = true;
  for (Operation &op : module.getOps()) {
    if (auto function = mlir::dyn_cast<FuncOp>(op)) {
      ok &= succeeded(planFunction(function));
    } else if (op.getNumRegions() ||
               mlir::isa<CallOp, GetGlobalOp, VAArgOp>(op)) {
      op.emitOpError("must be inside a function to have its ABI lowered");
      ok = false;
    }
  }
  if (!ok)
    return llvm::failure();
  for (FuncOp function : module.getOps<FuncOp>())
    ok &= succeeded(lowerFunction(function));
  return llvm::success(ok);
}

namespace {
struct CallConvLoweringPass
    : mlir::PassWrapper<CallConvLoweringPass, mlir::OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CallConvLoweringPass)

  CallConvLoweringPass() = default;
  CallConvLoweringPass(const CallConvLoweringPass &other)
      : PassWrapper(other) {}

  llvm::StringRef getName() const override { return "CallConvLowering"; }
  llvm::StringRef getArgument() const override {
    return "cir-call-conv-lowering";
  }
  llvm::StringRef getDescription() const override {
    return "Rewrite signatures, calls and va_arg for the calling convention";
  }
  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<CIRDialect>();
  }
  void runOnOperation() override;
  llvm::FailureOr<Classifier::Source> chooseSource();

  Option<std::string> target{
      *this, "target",
      llvm::cl::desc("Classify for 'x86_64', 'amdgpu', 'spirv' or the made-up "
                     "'test'")};
  Option<AVXLevel> avxLevel{
      *this, "x86-avx-abi-level",
      llvm::cl::desc("The widest vectors that x86-64 passes in registers, "
                     "where nothing is recorded"),
      llvm::cl::init(AVXLevel::None),
      llvm::cl::values(clEnumValN(AVXLevel::None, "none", "16 bytes"),
                       clEnumValN(AVXLevel::AVX, "avx", "32 bytes"),
                       clEnumValN(AVXLevel::AVX512, "avx512", "64 bytes"))};
  Option<std::string> classificationAttr{
      *this, "classification-attr",
      llvm::cl::desc(
          "Read each function's classification from this attribute")};
  Option<bool> classifyScalars{
      *this, "classify-scalars",
      llvm::cl::desc(
          "Accept unclassified signatures of scalars, pointers and vectors")};
};
} // namespace

static bool hasRecordedClassification(ModuleOp module) {
  auto functions = module.getOps<FuncOp>();
  // A C file may have no functions at all.
  if (functions.empty())
    return module->hasAttr(CIRDialect::tripleAttrName);
  return llvm::any_of(functions, [](FuncOp function) {
    return function.getAbiInfo().has_value();
  });
}

llvm::FailureOr<Classifier::Source> CallConvLoweringPass::chooseSource() {
  using Source = Classifier::Source;
  ModuleOp module = getOperation();
  auto emitError = [&] { return mlir::emitError(module.getLoc()); };
  unsigned numOptions = !target.empty() + !classificationAttr.empty();
  if (numOptions == 0 && classifyScalars)
    return Source::RecordedOrScalars;
  if (numOptions == 2 || (!numOptions && !hasRecordedClassification(module)))
    return emitError() << "CallConvLowering requires exactly one of 'target' "
                          "and 'classification-attr', or a recorded "
                          "classification and neither";
  Target own(module);
  const llvm::Triple &triple = own.getTriple();
  bool isAnywhere = !module->hasAttr(CIRDialect::tripleAttrName);
  const struct {
    llvm::StringRef name, rules;
    Source source;
    bool fits;
  } targets[] = {
      {"", "", Source::NamedAttribute, true},
      {"test", "", Source::TestTarget, true},
      {"x86_64", "x86-64 Linux", Source::X86_64, own.isX86_64SysV()},
      {"amdgpu", "AMDGPU", Source::AMDGPU, isAnywhere || triple.isAMDGCN()},
      {"spirv", "SPIR-V", Source::SPIRV,
       isAnywhere || (triple.isSPIROrSPIRV() && !triple.isSPIRVLogical() &&
                      triple.getVendor() != llvm::Triple::AMD)}};
  const auto *named = llvm::find_if(
      targets, [&](const auto &row) { return row.name == target.getValue(); });
  if (named == std::end(targets))
    return emitError()
           << "unknown target '" << target.getValue()
           << "'; other targets than 'x86_64', 'amdgpu' and 'spirv' "
              "use the classification that 'clang -emit-cir' "
              "records";
  if (!named->fits)
    return emitError() << "'target=" << named->name << "' has the rules of "
                       << named->rules << ", but the module is for '"
                       << triple.str() << "'";
  if (!module->hasAttr(mlir::DLTIDialect::kDataLayoutAttrName))
    return emitError() << "CallConvLowering requires a DataLayout "
                          "('dlti.dl_spec' on the module)";
  if (numOptions == 0)
    return Source::Recorded;
  // Clang knew more of the types than CIR says.
  if (!named->rules.empty() && hasRecordedClassification(module))
    return Source::Recorded;
  return named->source;
}

void CallConvLoweringPass::runOnOperation() {
  ModuleOp module = getOperation();
  if (module->hasAttr(CIRDialect::loweredAttrName))
    return markAllAnalysesPreserved();
  llvm::FailureOr<Classifier::Source> source = chooseSource();
  if (failed(source) ||
      failed(
          ModuleLowering(module, *source, classificationAttr, avxLevel).run()))
    return signalPassFailure();
  module->setAttr(CIRDialect::loweredAttrName,
                  mlir::UnitAttr::get(&getContext()));
}

std::unique_ptr<mlir::Pass>
cir::createCallConvLoweringPass(bool classifyScalars) {
  auto pass = std::make_unique<CallConvLoweringPass>();
  pass->classifyScalars = classifyScalars;
  return pass;
}

void cir::registerCallConvLoweringPass() {
  mlir::PassRegistration<CallConvLoweringPass>();
}
