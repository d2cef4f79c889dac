//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lists the attributes and metadata that MLIR's importer keeps, and the hints,
// whose loss can only cost an optimisation. It drops the rest without a word,
// so whatever is not listed here is a lack.
//
//===----------------------------------------------------------------------===//

#include "DialectLacks.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "clang/CIR/Dialect/IR/CIRDialect.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

static std::string describe(Attribute attr, const Twine &place) {
  StringRef name = attr.isStringAttribute()
                       ? attr.getKindAsString()
                       : Attribute::getNameFromAttrKind(attr.getKindAsEnum());
  return ("'" + name + "' on " + place).str();
}

static bool isAllowedOnValue(Attribute attr) {
  if (attr.isStringAttribute())
    return false;
  switch (attr.getKindAsEnum()) {
  // Imported.
  case Attribute::Alignment:
  case Attribute::AllocAlign:
  case Attribute::AllocatedPointer:
  case Attribute::ByRef:
  case Attribute::ByVal:
  case Attribute::Dereferenceable:
  case Attribute::DereferenceableOrNull:
  case Attribute::ElementType:
  case Attribute::InAlloca:
  case Attribute::InReg:
  case Attribute::Nest:
  case Attribute::NoAlias:
  case Attribute::NoFree:
  case Attribute::NonNull:
  case Attribute::NoUndef:
  case Attribute::Range:
  case Attribute::ReadNone:
  case Attribute::ReadOnly:
  case Attribute::Returned:
  case Attribute::SExt:
  case Attribute::StackAlignment:
  case Attribute::StructRet:
  case Attribute::WriteOnly:
  case Attribute::ZExt:
  // Hints.
  case Attribute::Captures:
  case Attribute::DeadOnReturn:
  case Attribute::DeadOnUnwind:
  case Attribute::Initializes:
  case Attribute::NoExt:
  case Attribute::NoFPClass:
  case Attribute::Writable:
    return true;
  default:
    return false;
  }
}

static std::string findValueLack(AttributeList attrs) {
  for (unsigned index : attrs.indexes())
    if (index != AttributeList::FunctionIndex)
      for (Attribute attr : attrs.getAttributes(index))
        if (!isAllowedOnValue(attr))
          return describe(attr, index == AttributeList::ReturnIndex
                                    ? "a result"
                                    : "a parameter");
  return {};
}

/// A function or a variable passes any attribute through as text.
static std::string findSymbolLack(AttributeSet attrs, StringRef place) {
  for (Attribute attr : attrs)
    if (!attr.isEnumAttribute() && !attr.isIntAttribute() &&
        !attr.isStringAttribute())
      return describe(attr, place);
  return {};
}

/// Without `strictfp`, LLVM may fold a call as if the rounding mode were the
/// default, and no one read the exception flags.
static bool needsStrictFP(const CallBase &call) {
  switch (call.getIntrinsicID()) {
  case Intrinsic::copysign:
  case Intrinsic::fabs:
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return false;
  default:
    break;
  }
  auto isFloat = [](const Value *value) {
    return value->getType()->isFPOrFPVectorTy();
  };
  return !isa<ConstrainedFPIntrinsic>(call) &&
         (isFloat(&call) || any_of(call.args(), isFloat));
}

static bool isAllowedOnCall(Attribute attr, const CallBase &call) {
  const Function &caller = *call.getFunction();
  const Function *callee = call.getCalledFunction();
  // This one has an effect only on a definition.
  if (attr.hasAttribute("zero-call-used-regs"))
    return true;
  // LLVM asks the callee for an attribute that the call does not have.
  if (callee && is_contained(callee->getAttributes().getFnAttrs(), attr))
    return true;
  if (attr.isStringAttribute())
    return false;

  bool callsFunction = !call.isInlineAsm() && !isa<IntrinsicInst>(call);
  switch (attr.getKindAsEnum()) {
  // Imported, but only on `llvm.call`. Only a function can be inlined.
  case Attribute::AlwaysInline:
  case Attribute::NoInline:
    return isa<CallInst>(call);
  case Attribute::Convergent:
    return isa<CallInst>(call) && callsFunction;

  // Dropped, which is harmless where they have no effect of their own.
  case Attribute::NoBuiltin:
    return caller.hasFnAttribute("no-builtins") ||
           caller.hasFnAttribute(
               ("no-builtin-" + call.getCalledOperand()->getName()).str());
  case Attribute::NoCfCheck:
    return !call.isIndirectCall();
  case Attribute::NoMerge:
    return caller.hasOptNone();
  case Attribute::SpeculativeLoadHardening:
    return true;
  case Attribute::StrictFP:
    return !needsStrictFP(call);

  // Hints.
  case Attribute::AllocKind:
  case Attribute::AllocSize:
  case Attribute::Cold:
  case Attribute::Hot:
  case Attribute::InlineHint:
  case Attribute::Memory:
  case Attribute::MinSize:
  case Attribute::MustProgress:
  case Attribute::NoCallback:
  case Attribute::NoFree:
  case Attribute::NoRecurse:
  case Attribute::NoReturn:
  case Attribute::NoSync:
  case Attribute::NoUnwind:
  case Attribute::OptimizeForSize:
  case Attribute::WillReturn:
    return true;
  default:
    return false;
  }
}

//===----------------------------------------------------------------------===//
// Metadata
//===----------------------------------------------------------------------===//

/// Debug information is imported, and the others are hints.
static constexpr unsigned symbolKinds[] = {
    LLVMContext::MD_dbg, LLVMContext::MD_callback, LLVMContext::MD_prof};

static constexpr unsigned instructionKinds[] = {
    // Imported.
    LLVMContext::MD_access_group, LLVMContext::MD_dbg,
    LLVMContext::MD_invariant_load, LLVMContext::MD_loop,
    LLVMContext::MD_nontemporal, LLVMContext::MD_prof, LLVMContext::MD_tbaa,
    // Hints.
    LLVMContext::MD_align, LLVMContext::MD_dereferenceable,
    LLVMContext::MD_dereferenceable_or_null, LLVMContext::MD_fpmath,
    LLVMContext::MD_nonnull, LLVMContext::MD_noundef, LLVMContext::MD_range,
    LLVMContext::MD_tbaa_struct, LLVMContext::MD_unpredictable};

/// These are imported. With any other, a loop loses all its properties.
static constexpr StringLiteral loopProperties[] = {
    "distribute.enable",
    "interleave.count",
    "mustprogress",
    "parallel_accesses",
    "pipeline.disable",
    "pipeline.initiationinterval",
    "unroll.count",
    "unroll.disable",
    "unroll.enable",
    "unroll.full",
    "unroll_and_jam.count",
    "unroll_and_jam.disable",
    "unroll_and_jam.enable",
    "vectorize.enable",
    "vectorize.predicate.enable",
    "vectorize.scalable.enable",
    "vectorize.width"};

static constexpr StringLiteral moduleLists[] = {
    // Imported.
    "llvm.commandline", "llvm.dbg.cu", "llvm.dependent-libraries", "llvm.ident",
    "llvm.linker.options", "llvm.module.flags",
    // A hint.
    "llvm.errno.tbaa"};

static std::string describeMetadata(StringRef name) {
  return ("the metadata '" + name + "'").str();
}

template <typename OwnerT>
static std::string findMetadataLack(const OwnerT &owner,
                                    ArrayRef<unsigned> allowed) {
  SmallVector<std::pair<unsigned, MDNode *>> attached;
  owner.getAllMetadata(attached);
  for (unsigned kind : make_first_range(attached)) {
    if (is_contained(allowed, kind))
      continue;
    SmallVector<StringRef> names;
    owner.getContext().getMDKindNames(names);
    return describeMetadata(names[kind]);
  }
  return {};
}

static std::string findLoopLack(const MDNode &loop) {
  for (const MDOperand &operand : drop_begin(loop.operands())) {
    if (isa_and_present<DILocation>(operand.get()))
      continue;
    auto *property = dyn_cast_if_present<MDNode>(operand.get());
    auto *name =
        property && property->getNumOperands()
            ? dyn_cast_if_present<MDString>(property->getOperand(0).get())
            : nullptr;
    if (!name)
      return "a loop property without a name";
    if (StringRef suffix = name->getString();
        !suffix.consume_front("llvm.loop.") ||
        !is_contained(loopProperties, suffix))
      return describeMetadata(name->getString());
  }
  return {};
}

static bool isAllowed(const Module::ModuleFlagEntry &flag) {
  if (auto *number = mdconst::dyn_extract_or_null<ConstantInt>(flag.Val))
    return number->getValue().isIntN(32);
  // The list of RISC-V extensions repeats the features of the functions.
  return isa_and_present<MDString>(flag.Val) ||
         flag.Key->getString() == "riscv-isa";
}

std::string cir::findLack(const NamedMDNode &list) {
  if (!is_contained(moduleLists, list.getName()))
    return describeMetadata(list.getName());
  SmallVector<Module::ModuleFlagEntry> flags;
  if (&list == list.getParent()->getModuleFlagsMetadata())
    list.getParent()->getModuleFlagsMetadata(flags);
  for (const Module::ModuleFlagEntry &flag : flags)
    if (!isAllowed(flag))
      return ("the module flag '" + flag.Key->getString() + "'").str();
  return {};
}

//===----------------------------------------------------------------------===//
// Instructions and symbols
//===----------------------------------------------------------------------===//

static std::string getFirst(std::initializer_list<std::string> lacks) {
  for (const std::string &lack : lacks)
    if (!lack.empty())
      return lack;
  return {};
}

static std::string findConventionLack(CallingConv::ID convention) {
  if (mlir::LLVM::cconv::symbolizeCConv(convention))
    return {};
  return ("the calling convention '" +
          stringifyCallingConv(static_cast<cir::CallingConv>(convention)) + "'")
      .str();
}

static std::string findOperandLack(const CallBase &call) {
  if (isa<CallBrInst>(call))
    return "'asm goto'";
  if (call.hasOperandBundles() && !isa<AssumeInst>(call))
    return ("the operand bundle '" + call.getOperandBundleAt(0).getTagName() +
            "'")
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
    return {};
  StringRef name = Intrinsic::getBaseName(call.getIntrinsicID());
  return isa<ConstrainedFPIntrinsic>(call)
             ? ("strict floating point ('" + name + "')").str()
             : ("the metadata operand of '" + name + "'").str();
}

static std::string describe(const CallBase &call) {
  if (call.isInlineAsm())
    return "inline assembly";
  if (call.isIndirectCall())
    return "an indirect call";
  return ("a call of '" + call.getCalledOperand()->getName() + "'" +
          (isa<InvokeInst>(call) ? " that unwinds to a cleanup" : ""))
      .str();
}

static std::string findCallLack(const CallBase &call) {
  if (std::string lack = findOperandLack(call); !lack.empty())
    return lack;
  for (Attribute attr : call.getAttributes().getFnAttrs())
    if (!isAllowedOnCall(attr, call))
      return describe(attr, describe(call));
  return getFirst({findConventionLack(call.getCallingConv()),
                   findValueLack(call.getAttributes())});
}

std::string cir::findLack(const Instruction &instruction) {
  auto *call = dyn_cast<CallBase>(&instruction);
  const MDNode *loop = instruction.getMetadata(LLVMContext::MD_loop);
  return getFirst({call ? findCallLack(*call) : "",
                   findMetadataLack(instruction, instructionKinds),
                   loop ? findLoopLack(*loop) : ""});
}

static std::string findFunctionLack(const Function &function) {
  // LLVM makes the attributes of an intrinsic anew.
  if (function.isIntrinsic())
    return {};
  AttributeList attrs = function.getAttributes();
  return getFirst({findConventionLack(function.getCallingConv()),
                   findSymbolLack(attrs.getFnAttrs(), "a function"),
                   findValueLack(attrs)});
}

static std::string findVariableLack(const GlobalVariable &variable) {
  if (variable.getCodeModel())
    return "a variable's own code model";
  // The data of a check is private, and a red zone around it does no harm.
  if (variable.hasSanitizerMetadata() && !variable.hasPrivateLinkage())
    return "'no_sanitize' on a variable";
  return findSymbolLack(variable.getAttributes(), "a variable");
}

std::string cir::findLack(const GlobalValue &symbol) {
  if (symbol.isDeclaration() && symbol.use_empty())
    return {};
  if (symbol.getDLLStorageClass() != GlobalValue::DefaultStorageClass)
    return symbol.hasDLLImportStorageClass() ? "'dllimport'" : "'dllexport'";
  auto *function = dyn_cast<Function>(&symbol);
  auto *variable = dyn_cast<GlobalVariable>(&symbol);
  auto *object = dyn_cast<GlobalObject>(&symbol);
  return getFirst({function ? findFunctionLack(*function) : "",
                   variable ? findVariableLack(*variable) : "",
                   object ? findMetadataLack(*object, symbolKinds) : ""});
}
