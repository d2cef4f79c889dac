//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// GCC's `asm` statement. Its operands and constraints are put into LLVM's form
// here, so that `cir.asm` needs no knowledge of the target.
//
//===----------------------------------------------------------------------===//

#include "InlineAsm.h"
#include "Builtins/Builtins.h"
#include "Expr/Expressions.h"
#include "Statements.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ModRef.h"

using namespace clang;
using namespace clang::CIRGen;
using ConstraintInfo = TargetInfo::ConstraintInfo;

namespace {
/// Operands of one sort, with their constraints.
struct Operands {
  llvm::SmallVector<Value> values;
  llvm::SmallVector<std::string> constraints;
};

/// An output that comes back in a register.
struct Result {
  Place dest;
  /// The type of the register, which a tied input may have made wider than
  /// `ownType`.
  mlir::Type type, ownType;
};

class AsmEmitter {
public:
  AsmEmitter(FunctionGen &f, const GCCAsmStmt *s);
  void emit();

private:
  std::string getConstraint(llvm::StringRef text, const Expr *e,
                            bool isEarlyClobber);
  mlir::Type getRegisterType(QualType type);
  mlir::Type getTiedType(unsigned output, mlir::Type own);
  Value resize(Value value, mlir::Type type);
  void addOutput(unsigned index);
  void addInput(unsigned index);
  void addRead(Operands &list, const ConstraintInfo &info, const Place &place,
               llvm::StringRef constraint);
  Value tryEmitImmediate(const ConstraintInfo &info, const Expr *e);
  std::string joinConstraints();
  void describe(cir::InlineAsmOp op);
  void storeResult(Value value, const Result &result);

  FunctionGen &f;
  Builder &builder;
  const TargetInfo &target;
  const GCCAsmStmt *s;
  llvm::SmallVector<ConstraintInfo, 4> outputInfos, inputInfos;
  /// Every output has a constraint, but only one in memory has a value.
  Operands outs, ins, inOuts;
  llvm::SmallVector<Result, 4> results;
  llvm::ModRefInfo access = llvm::ModRefInfo::NoModRef;
};
} // namespace

AsmEmitter::AsmEmitter(FunctionGen &f, const GCCAsmStmt *s)
    : f(f), builder(f.builder), target(f.module.target), s(s) {
  // Sema has accepted the constraints. Validating them fills in their meaning.
  for (unsigned i : llvm::seq(s->getNumOutputs()))
    target.validateOutputConstraint(outputInfos.emplace_back(
        s->getOutputConstraint(i), s->getOutputName(i)));
  for (unsigned i : llvm::seq(s->getNumInputs()))
    target.validateInputConstraint(
        outputInfos,
        inputInfos.emplace_back(s->getInputConstraint(i), s->getInputName(i)));
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

/// Returns the register that `register T v asm("name")` has given \p e.
static llvm::StringRef getRegisterName(ASTContext &ast, const Expr *e) {
  const auto *ref = dyn_cast<DeclRefExpr>(e->IgnoreParenNoopCasts(ast));
  const auto *var = ref ? dyn_cast<VarDecl>(ref->getDecl()) : nullptr;
  const auto *label = var ? var->getAttr<AsmLabelAttr>() : nullptr;
  return label && var->getStorageClass() == SC_Register ? label->getLabel()
                                                        : "";
}

std::string AsmEmitter::getConstraint(llvm::StringRef text, const Expr *e,
                                      bool isEarlyClobber) {
  llvm::StringRef name = getRegisterName(f.ast, e);
  if (name.empty())
    return target.simplifyConstraint(text, &outputInfos);
  ConstraintInfo info(("=" + text).str(), "");
  if (target.validateOutputConstraint(info) && !info.allowsRegister())
    f.module.unsupported(e->getExprLoc(),
                         "a register variable as an operand in memory");
  return (isEarlyClobber ? "&{" : "{") +
         target.getNormalizedGCCRegisterName(name).str() + "}";
}

/// A bool, and whatever is no single number, travels as an integer.
mlir::Type AsmEmitter::getRegisterType(QualType type) {
  mlir::Type own = f.getType(type.getAtomicUnqualifiedType());
  if (!isAggregate(type) && !type->isAnyComplexType() &&
      !type->isBitIntType() && !mlir::isa<cir::BoolType>(own))
    return own;
  return f.module.types.getInt(
      std::max<uint64_t>(f.ast.getTypeSize(type), CHAR_BIT), false);
}

/// An output and the inputs that are tied to it have the widest of their types.
mlir::Type AsmEmitter::getTiedType(unsigned output, mlir::Type own) {
  const cir::Layout &layout = f.module.types.layout;
  for (auto [index, info] : llvm::enumerate(inputInfos)) {
    if (!info.hasTiedOperand() || info.getTiedOperand() != output)
      continue;
    mlir::Type input = getRegisterType(s->getInputExpr(index)->getType());
    if (layout.getSize(input) > layout.getSize(own))
      own = input;
  }
  return own;
}

/// Widens or narrows a tied operand.
Value AsmEmitter::resize(Value value, mlir::Type type) {
  TypeGen &types = f.module.types;
  mlir::Type from = value.getType();
  if (from == type || (cir::isFloat(from) && cir::isFloat(type)))
    return convert(f, value, type);
  auto getBitsType = [&](mlir::Type of) {
    return types.getInt(8 * types.layout.getSize(of), false);
  };
  auto reinterpret = [&](Value bits, mlir::Type to) {
    return mlir::isa<cir::PointerType>(bits.getType()) ||
                   mlir::isa<cir::PointerType>(to)
               ? convert(f, bits, to)
               : builder.createBitcast(bits, to);
  };
  return reinterpret(
      builder.createIntCast(reinterpret(value, getBitsType(from)),
                            getBitsType(type)),
      type);
}

static bool prefersValue(const ConstraintInfo &info) {
  return info.allowsRegister() || !info.allowsMemory();
}

/// Passes the value of \p place if that can be in a register, and otherwise its
/// address.
void AsmEmitter::addRead(Operands &list, const ConstraintInfo &info,
                         const Place &place, llvm::StringRef constraint) {
  constexpr uint64_t widestAggregate = 8;
  bool isScalar = !isAggregate(place.type) && !place.type->isAnyComplexType();
  bool isValue = prefersValue(info);
  if (isValue && !isScalar) {
    uint64_t size = f.module.getSize(place.type);
    isValue = llvm::isPowerOf2_64(size) && size <= widestAggregate;
  }

  if (!isValue) {
    list.values.push_back(place.address.pointer);
  } else if (mlir::Type type = getRegisterType(place.type); isScalar) {
    list.values.push_back(convert(f, load(f, place), type));
  } else {
    list.values.push_back(
        builder.createLoad(builder.retype(place.address, type)));
  }
  list.constraints.push_back(((isValue ? "" : "*") + constraint).str());
}

void AsmEmitter::addOutput(unsigned index) {
  ConstraintInfo &info = outputInfos[index];
  const Expr *e = s->getOutputExpr(index)->IgnoreParenNoopCasts(f.ast);
  std::string constraint =
      getConstraint(llvm::StringRef(info.getConstraintStr()).drop_front(), e,
                    info.earlyClobber());
  Place place = emitPlace(f, e);

  if (info.allowsMemory() || place.type->isAnyComplexType()) {
    outs.values.push_back(place.address.pointer);
    outs.constraints.push_back("=*" + constraint);
    access = llvm::ModRefInfo::ModRef;
  } else {
    mlir::Type own = getRegisterType(place.type);
    results.push_back({place, getTiedType(index, own), own});
    outs.constraints.push_back("=" + constraint);
  }

  if (!info.isReadWrite())
    return;
  // The name of a register ties the two ends as well as a number does.
  bool isNamed = !getRegisterName(f.ast, e).empty() && !info.earlyClobber();
  addRead(inOuts, info, place,
          info.allowsRegister() && !isNamed ? llvm::utostr(index) : constraint);
}

Value AsmEmitter::tryEmitImmediate(const ConstraintInfo &info, const Expr *e) {
  Expr::EvalResult result;
  llvm::APSInt number;
  if (info.allowsRegister() || info.allowsMemory() ||
      !e->EvaluateAsRValue(result, f.ast, info.requiresImmediateConstant()) ||
      result.HasSideEffects ||
      !result.Val.toIntegralConstant(number, e->getType(), f.ast))
    return {};
  return builder.getConstant(cir::IntAttr::get(
      f.module.types.getInt(number.getBitWidth(), number.isSigned()), number));
}

void AsmEmitter::addInput(unsigned index) {
  const ConstraintInfo &info = inputInfos[index];
  const Expr *e = s->getInputExpr(index);
  std::string constraint = getConstraint(info.getConstraintStr(), e, false);
  if (info.allowsMemory())
    access |= llvm::ModRefInfo::Ref;

  QualType type = e->getType();
  if (prefersValue(info) && !isAggregate(type) && !type->isAnyComplexType()) {
    Value value = tryEmitImmediate(info, e);
    if (!value)
      value = convert(
          f, e->isGLValue() ? load(f, emitPlace(f, e)) : emitValue(f, e),
          getRegisterType(type));
    ins.values.push_back(value);
    ins.constraints.push_back(constraint);
  } else if (const Expr *object = e->IgnoreParenNoopCasts(f.ast);
             object->isGLValue() || isAggregate(type)) {
    addRead(ins, info, emitPlace(f, object), constraint);
  } else {
    Place copy(f.createTemporary(type), type);
    emitInit(f, e, copy);
    addRead(ins, info, copy, constraint);
  }

  if (!info.hasTiedOperand() || ins.constraints.back().front() == '*')
    return;
  Value &value = ins.values.back();
  mlir::Type output =
      getRegisterType(s->getOutputExpr(info.getTiedOperand())->getType());
  const cir::Layout &layout = f.module.types.layout;
  if (layout.getSize(output) > layout.getSize(value.getType()))
    value = resize(value, output);
}

void AsmEmitter::storeResult(Value value, const Result &result) {
  const Place &dest = result.dest;
  value = resize(value, result.ownType);
  if (isAggregate(dest.type))
    builder.createStore(value, dest.address).setIsVolatile(dest.isVolatile());
  else
    store(f, convert(f, value, f.getType(dest.type.getAtomicUnqualifiedType())),
          dest);
}

//===----------------------------------------------------------------------===//
// The statement
//===----------------------------------------------------------------------===//

std::string AsmEmitter::joinConstraints() {
  llvm::SmallVector<std::string> all = outs.constraints;
  all.append(ins.constraints);
  all.append(inOuts.constraints);
  all.append(s->getNumLabels(), "!i");
  for (unsigned i : llvm::seq(s->getNumClobbers())) {
    std::string name = s->getClobber(i);
    if (name == "unwind")
      f.module.unsupported(s->getAsmLoc(), "the 'unwind' clobber");
    else if (name == "memory")
      access = llvm::ModRefInfo::ModRef;
    else if (name != "cc")
      name = target.getNormalizedGCCRegisterName(name).str();
    all.push_back("~{" + name + "}");
  }
  if (std::string_view always = target.getClobbers(); !always.empty())
    all.emplace_back(always);
  return llvm::join(all, ",");
}

/// Returns where each line of the text begins, for the assembler's errors.
static cir::MDNodeAttr getLineLocations(ModuleGen &module,
                                        const StringLiteral *literal) {
  llvm::SmallVector<mlir::Attribute> lines;
  auto add = [&](SourceLocation loc) {
    lines.push_back(module.attrs.getI64IntegerAttr(loc.getRawEncoding()));
  };
  add(literal->getBeginLoc());
  llvm::StringRef text = literal->getString();
  unsigned token = 0, tokenOffset = 0;
  for (size_t i = 1; i < text.size(); ++i)
    if (text[i - 1] == '\n')
      add(literal->getLocationOfByte(i, module.ast.getSourceManager(),
                                     module.lang, module.target, &token,
                                     &tokenOffset));
  return module.getNode(lines);
}

void AsmEmitter::describe(cir::InlineAsmOp op) {
  ModuleGen &module = f.module;
  module.addLLVMAttr(op, "nounwind");
  if (module.lang.assumeFunctionsAreConvergent())
    module.addLLVMAttr(op, "convergent");
  if (!op.getSideEffects() && access != llvm::ModRefInfo::ModRef)
    module.addLLVMAttr(
        op, "memory",
        builder.getI64IntegerAttr(llvm::MemoryEffects(access).toIntValue()));
  if (llvm::any_of(f.statementAttrs, llvm::IsaPred<NoMergeAttr>))
    module.addLLVMAttr(op, "nomerge");
  if (const auto *literal = dyn_cast<StringLiteral>(s->getAsmStringExpr()))
    module.addMetadata(op, "srcloc", getLineLocations(module, literal));

  auto require = [&](mlir::Type type) {
    if (mlir::isa<cir::VectorType>(type))
      f.requireVectorWidth(8 * module.types.layout.getSize(type));
  };
  llvm::for_each(op->getOperandTypes(), require);
  for (const Result &result : results)
    require(result.type);
}

void AsmEmitter::emit() {
  for (unsigned i : llvm::seq(s->getNumOutputs()))
    addOutput(i);
  for (unsigned i : llvm::seq(s->getNumInputs()))
    addInput(i);

  auto types = llvm::map_to_vector(
      results, [](const Result &result) { return result.type; });
  if (types.size() > 1)
    types = {getTupleType(builder, types)};
  if (s->isAsmGoto())
    types.push_back(f.module.types.intType);
  bool isIntel =
      f.module.opts.getInlineAsmDialect() == CodeGenOptions::IAD_Intel;
  builder.ensureReachable();
  auto op = cir::InlineAsmOp::create(
      builder, builder.loc, types, outs.values, ins.values, inOuts.values,
      s->generateAsmString(f.ast), joinConstraints(),
      isIntel ? cir::AsmFlavor::x86_intel : cir::AsmFlavor::x86_att,
      s->isVolatile() || s->isAsmGoto() || !s->getNumOutputs(),
      s->isAsmGoto() ? builder.getI32IntegerAttr(s->getNumLabels()) : nullptr);
  describe(op);

  for (auto [index, result] : llvm::enumerate(results)) {
    Value value = op.getResult(0);
    storeResult(results.size() > 1 ? extractMember(builder, value, index)
                                   : value,
                result);
  }
  for (unsigned i : llvm::seq(s->getNumLabels())) {
    Value way = op.getResults().back();
    builder.createIf(
        builder.createCompare(cir::CmpOpKind::eq, way,
                              builder.getInt(way.getType(), i + 1)),
        [&] { emitGoto(f, s->getLabelExpr(i)->getLabel()); });
  }
}

void CIRGen::emitAsm(FunctionGen &f, const GCCAsmStmt *s) {
  AsmEmitter(f, s).emit();
}
