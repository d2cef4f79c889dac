//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `convert-func-to-emitc` and `convert-to-emitc`, with patterns that turn
// several results into one struct. The stock patterns take it from there.
//
//===----------------------------------------------------------------------===//

#include "mlir/Conversion/FuncToEmitC/MultipleResults.h"
#include "ResultStructs.h"
#include "mlir/Conversion/ConvertToEmitC/ConvertToEmitCPass.h"
#include "mlir/Conversion/ConvertToEmitC/ToEmitCInterface.h"
#include "mlir/Conversion/FuncToEmitC/FuncToEmitC.h"
#include "mlir/Conversion/FuncToEmitC/FuncToEmitCPass.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassReplacement.h"

using namespace mlir;
using namespace mlir::emitc;

//===----------------------------------------------------------------------===//
// Patterns
//===----------------------------------------------------------------------===//

namespace {

template <typename Op> class PackingPattern : public OpConversionPattern<Op> {
public:
  PackingPattern(const TypeConverter &converter, MLIRContext *context,
                 const ResultStructs &structs)
      : OpConversionPattern<Op>(converter, context), structs(structs) {}

protected:
  /// Converts `results` to `fields`, and returns the struct that has those.
  /// Returns null if the results need no struct.
  Type getStruct(TypeRange results, SmallVectorImpl<Type> &fields) const {
    if (results.size() < 2 ||
        failed(this->getTypeConverter()->convertTypes(results, fields)))
      return {};
    return structs.lookup(fields);
  }

private:
  const ResultStructs &structs;
};

struct PackSignature : PackingPattern<func::FuncOp> {
  using PackingPattern::PackingPattern;

  LogicalResult
  matchAndRewrite(func::FuncOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type> fields;
    Type type = getStruct(op.getResultTypes(), fields);
    if (!type)
      return failure();
    rewriter.modifyOpInPlace(op, [&] {
      op.setFunctionType(rewriter.getFunctionType(op.getArgumentTypes(), type));
      op.removeResAttrsAttr();
    });
    return success();
  }
};

struct PackReturn : PackingPattern<func::ReturnOp> {
  using PackingPattern::PackingPattern;

  LogicalResult
  matchAndRewrite(func::ReturnOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type> fields;
    Type type = getStruct(op.getOperandTypes(), fields);
    if (!type)
      return failure();

    Location loc = op.getLoc();
    Value variable =
        VariableOp::create(rewriter, loc, LValueType::get(type),
                           emitc::OpaqueAttr::get(getContext(), ""));
    for (auto [index, value] : llvm::enumerate(adaptor.getOperands())) {
      Value field =
          MemberOp::create(rewriter, loc, LValueType::get(fields[index]),
                           ResultStructs::getFieldName(index), variable);
      AssignOp::create(rewriter, loc, field, value);
    }
    Value packed = LoadOp::create(rewriter, loc, type, variable);
    rewriter.replaceOpWithNewOp<emitc::ReturnOp>(op, packed);
    return success();
  }
};

struct UnpackCall : PackingPattern<func::CallOp> {
  using PackingPattern::PackingPattern;

  LogicalResult
  matchAndRewrite(func::CallOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type> fields;
    Type type = getStruct(op.getResultTypes(), fields);
    if (!type)
      return failure();

    NamedAttrList attributes(op->getAttrDictionary());
    attributes.erase(op.getResAttrsAttrName());
    auto call = emitc::CallOp::create(rewriter, op.getLoc(), type,
                                      adaptor.getOperands(), attributes);
    SmallVector<Value> values(fields.size());
    for (auto [index, result] : llvm::enumerate(op.getResults()))
      if (!result.use_empty())
        values[index] = MemberOp::create(rewriter, op.getLoc(), fields[index],
                                         ResultStructs::getFieldName(index),
                                         call.getResult(0));
    rewriter.replaceOp(op, values);
    return success();
  }
};

} // namespace

/// Applies the stock `patterns` together with the ones above.
static LogicalResult convertWithStructs(Operation *root,
                                        const ConversionTarget &target,
                                        const TypeConverter &converter,
                                        RewritePatternSet &&patterns) {
  FailureOr<ResultStructs> structs = ResultStructs::define(root, converter);
  if (failed(structs))
    return failure();
  patterns.add<PackSignature, PackReturn, UnpackCall>(
      converter, root->getContext(), *structs);
  return applyPartialConversion(root, target, std::move(patterns));
}

//===----------------------------------------------------------------------===//
// Passes
//===----------------------------------------------------------------------===//

namespace {

struct FuncToEmitCPass : ReplacementPass<FuncToEmitCPass> {
  FuncToEmitCPass() : ReplacementPass(createConvertFuncToEmitC()) {}

  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.addLegalDialect<EmitCDialect>();
    target.addIllegalOp<func::FuncOp, func::CallOp, func::ReturnOp>();
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    RewritePatternSet patterns(&getContext());
    populateFuncToEmitCPatterns(converter, patterns);
    if (failed(convertWithStructs(getOperation(), target, converter,
                                  std::move(patterns))))
      signalPassFailure();
  }
};

class ToEmitCPass : public ReplacementPass<ToEmitCPass> {
public:
  ToEmitCPass() : ReplacementPass(createConvertToEmitC()) {}

  LogicalResult initialize(MLIRContext *context) override {
    Location loc = UnknownLoc::get(context);
    for (const std::string &name : filterDialects) {
      Dialect *dialect = context->getLoadedDialect(name);
      if (!dialect)
        return emitError(loc) << "dialect not loaded: " << name << "\n";
      if (!isa<ConvertToEmitCPatternInterface>(dialect))
        return emitError(loc) << "dialect does not implement "
                                 "ConvertToEmitCPatternInterface: "
                              << name << "\n";
    }
    return success();
  }

  void runOnOperation() override {
    if (failed(convert(getOperation())))
      signalPassFailure();
  }

private:
  SmallVector<Dialect *> getSourceDialects() {
    if (filterDialects.empty())
      return llvm::to_vector(getContext().getLoadedDialects());
    return llvm::map_to_vector(filterDialects, [&](const std::string &name) {
      return getContext().getLoadedDialect(name);
    });
  }

  LogicalResult convert(Operation *root) {
    ConversionTarget target(getContext());
    target.addLegalDialect<EmitCDialect>();
    TypeConverter converter;
    converter.addConversion([](Type type) {
      return isSupportedEmitCType(type) ? std::optional(type) : std::nullopt;
    });
    RewritePatternSet patterns(&getContext());
    SmallVector<Dialect *> dialects = getSourceDialects();
    for (Dialect *dialect : dialects)
      if (auto *source = dyn_cast<ConvertToEmitCPatternInterface>(dialect))
        source->populateConvertToEmitCConversionPatterns(target, converter,
                                                         patterns);
    if (llvm::none_of(dialects, llvm::IsaPred<func::FuncDialect>))
      return applyPartialConversion(root, target, std::move(patterns));

    // This pass skips what it cannot convert, but a function with several
    // results must not stay behind once its returns and calls use a struct.
    target.addDynamicallyLegalOp<func::FuncOp>([](func::FuncOp op) {
      return op.getNumResults() > 1 ? std::optional(false) : std::nullopt;
    });
    return convertWithStructs(root, target, converter, std::move(patterns));
  }

  ListOption<std::string> filterDialects{
      *this, "filter-dialects",
      llvm::cl::desc(
          "Test conversion patterns of only the specified dialects")};
};

} // namespace

std::unique_ptr<Pass> mlir::createConvertFuncToEmitCWithStructsPass() {
  return std::make_unique<FuncToEmitCPass>();
}

std::unique_ptr<Pass> mlir::createConvertToEmitCWithStructsPass() {
  return std::make_unique<ToEmitCPass>();
}
