//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns scalar ops into `arith` and `math`, and branches into `cf`.
//
//===----------------------------------------------------------------------===//

#include "Raise.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

/// Returns the op with the same operands, result and meaning, if there is one.
static StringRef getCounterpart(OperationName name) {
  static const llvm::StringMap<std::string> counterparts = [] {
    llvm::StringMap<std::string> table;
    // A row is one name that both dialects have, or LLVM's and then the other.
    auto add = [&](StringRef from, StringRef to, StringRef rows) {
      for (StringRef row : llvm::split(rows, ' ')) {
        auto [old, other] = row.split(':');
        table[(from + old).str()] = (to + (other.empty() ? old : other)).str();
      }
    };
    add("llvm.", "arith.",
        "add:addi sub:subi mul:muli sdiv:divsi udiv:divui srem:remsi "
        "urem:remui and:andi or:ori xor:xori shl:shli ashr:shrsi lshr:shrui "
        "fadd:addf fsub:subf fmul:mulf fdiv:divf frem:remf fneg:negf "
        "sext:extsi zext:extui trunc:trunci fpext:extf fptrunc:truncf sitofp "
        "uitofp fptosi fptoui bitcast select icmp:cmpi fcmp:cmpf");
    add("llvm.intr.", "arith.",
        "smin:minsi smax:maxsi umin:minui umax:maxui minnum:minnumf "
        "maxnum:maxnumf minimum:minimumf maximum:maximumf");
    add("llvm.intr.", "math.",
        "fabs:absf copysign fma sqrt pow:powf exp exp2 log log2 log10 sin cos "
        "tan asin acos atan atan2 sinh cosh tanh ceil floor round roundeven "
        "trunc ctpop");
    return table;
  }();
  auto found = counterparts.find(name.getStringRef());
  return found == counterparts.end() ? StringRef() : found->second;
}

/// The two dialects give their flags the same names, but other bits.
static arith::FastMathFlags getFastMath(Operation *op) {
  auto flags = dyn_cast<LLVM::FastmathFlagsInterface>(op);
  return flags ? *arith::symbolizeFastMathFlags(LLVM::stringifyFastmathFlags(
                     flags.getFastmathAttr().getValue()))
               : arith::FastMathFlags::none;
}

static Operation *createCounterpart(OpBuilder &builder, Operation *op) {
  StringRef name = getCounterpart(op->getName());
  if (name.empty())
    return nullptr;
  Operation *made = builder.create(op->getLoc(), builder.getStringAttr(name),
                                   op->getOperands(), op->getResultTypes());
  if (auto compare = dyn_cast<LLVM::ICmpOp>(op))
    cast<arith::CmpIOp>(made).setPredicate(*arith::symbolizeCmpIPredicate(
        LLVM::stringifyICmpPredicate(compare.getPredicate())));
  // These are in the same order.
  if (auto compare = dyn_cast<LLVM::FCmpOp>(op))
    cast<arith::CmpFOp>(made).setPredicate(
        static_cast<arith::CmpFPredicate>(compare.getPredicate()));

  MLIRContext *context = op->getContext();
  if (auto flags = dyn_cast<arith::ArithFastMathInterface>(made);
      flags && getFastMath(op) != arith::FastMathFlags::none)
    made->setAttr(flags.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(context, getFastMath(op)));
  if (auto flags = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op)) {
    using Flags = arith::IntegerOverflowFlags;
    made->setAttr(
        cast<arith::ArithIntegerOverflowFlagsInterface>(made)
            .getIntegerOverflowAttrName(),
        arith::IntegerOverflowFlagsAttr::get(
            context,
            (flags.hasNoSignedWrap() ? Flags::nsw : Flags::none) |
                (flags.hasNoUnsignedWrap() ? Flags::nuw : Flags::none)));
  }
  return made;
}

static Operation *createScalarOp(OpBuilder &builder, Operation *op) {
  if (!llvm::all_of(op->getOperandTypes(), core::isCoreScalar) ||
      !llvm::all_of(op->getResultTypes(), core::isCoreScalar))
    return nullptr;
  Location loc = op->getLoc();
  if (auto constant = dyn_cast<LLVM::ConstantOp>(op))
    return arith::ConstantOp::materialize(builder, constant.getValue(),
                                          constant.getType(), loc);
  // It may be fused or not, which is what `contract` says of the pair.
  if (isa<LLVM::FMulAddOp>(op)) {
    auto flags = getFastMath(op) | arith::FastMathFlags::contract;
    Value product = arith::MulFOp::create(builder, loc, op->getOperand(0),
                                          op->getOperand(1), flags);
    return arith::AddFOp::create(builder, loc, product, op->getOperand(2),
                                 flags);
  }
  return createCounterpart(builder, op);
}

/// MLIR 22 neither prints nor lowers a switch on more than 32 bits rightly. So
/// a wide label is compared by itself, and the others with the low bits.
static Operation *createSwitch(OpBuilder &builder, LLVM::SwitchOp choice) {
  constexpr unsigned maxWidth = 32;
  Location loc = choice.getLoc();
  Value value = choice.getValue();
  Type type = value.getType();
  auto leaveIf = [&](arith::CmpIPredicate test, Value other, Block *target,
                     ValueRange operands) {
    auto *next = new Block;
    choice->getParentRegion()->getBlocks().insertAfter(
        builder.getBlock()->getIterator(), next);
    cf::CondBranchOp::create(
        builder, loc, arith::CmpIOp::create(builder, loc, test, value, other),
        target, operands, next, ValueRange());
    builder.setInsertionPointToEnd(next);
  };

  SmallVector<APInt> labels;
  SmallVector<Block *> targets;
  SmallVector<ValueRange> operands;
  for (auto [index, target] : llvm::enumerate(choice.getCaseDestinations())) {
    APInt label = choice.getCaseValuesAttr().getValues<APInt>()[index];
    if (!label.isSignedIntN(maxWidth)) {
      leaveIf(arith::CmpIPredicate::eq,
              arith::ConstantIntOp::create(builder, loc, type, label), target,
              choice.getCaseOperands(index));
      continue;
    }
    labels.push_back(label.trunc(std::min(label.getBitWidth(), maxWidth)));
    targets.push_back(target);
    operands.push_back(choice.getCaseOperands(index));
  }

  Block *otherwise = choice.getDefaultDestination();
  if (labels.empty())
    return cf::BranchOp::create(builder, loc, otherwise,
                                choice.getDefaultOperands());
  if (type.getIntOrFloatBitWidth() > maxWidth) {
    Value low = arith::TruncIOp::create(
        builder, loc, builder.getIntegerType(maxWidth), value);
    leaveIf(arith::CmpIPredicate::ne,
            arith::ExtSIOp::create(builder, loc, type, low), otherwise,
            choice.getDefaultOperands());
    value = low;
  }
  return cf::SwitchOp::create(builder, loc, value, otherwise,
                              choice.getDefaultOperands(), labels, targets,
                              operands);
}

static Operation *createCoreOp(OpBuilder &builder, Operation *op) {
  Location loc = op->getLoc();
  return llvm::TypeSwitch<Operation *, Operation *>(op)
      .Case([&](LLVM::BrOp jump) {
        return cf::BranchOp::create(builder, loc, jump.getDest(),
                                    jump.getDestOperands());
      })
      .Case([&](LLVM::CondBrOp fork) {
        return cf::CondBranchOp::create(
            builder, loc, fork.getCondition(), fork.getTrueDest(),
            fork.getTrueDestOperands(), fork.getFalseDest(),
            fork.getFalseDestOperands());
      })
      .Case(
          [&](LLVM::SwitchOp choice) { return createSwitch(builder, choice); })
      .Default([&](Operation *) { return createScalarOp(builder, op); });
}

void core::raiseOps(FunctionOpInterface function) {
  for (Operation &op :
       llvm::make_early_inc_range(function.getFunctionBody().getOps())) {
    // MLIR does not read the constraints, and would take it for a pure
    // function.
    if (auto code = dyn_cast<LLVM::InlineAsmOp>(op);
        code && (code.getConstraints().contains('*') ||
                 code.getConstraints().contains("~{memory}")))
      code.setHasSideEffects(true);
    OpBuilder builder(&op);
    if (Operation *made = createCoreOp(builder, &op)) {
      op.replaceAllUsesWith(made);
      op.erase();
    }
  }
}
