//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The intrinsics of arithmetic, geometry and linear algebra. One that LLVM has
// is called by that name, so that it can be folded.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "llvm/Support/MathExtras.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using shader::Shape;

Number CIRGen::hlsl::glsl(GLSLstd450 instruction,
                          llvm::ArrayRef<Number> operands, mlir::Type result) {
  return Instruction(operands[0].getFunction(), instruction)
      .values(operands)
      .emit(result ? result : operands[0].getType());
}

static Number reduce(BinaryOperatorKind op, Number x) {
  Number result = x[0];
  for (unsigned lane : llvm::seq(1U, x.size()))
    result = apply(op, result, x[lane]);
  return result;
}

Number CIRGen::hlsl::dot(Number lhs, Number rhs) {
  if (!lhs.isFloat() || lhs.size() == 1 || lhs.size() > 4)
    return reduce(BO_Add, lhs * rhs);
  return Instruction(lhs.getFunction(), "dot", spv::OpDot)
      .values({lhs, rhs})
      .emit(lhs.getElement());
}

static Number emitByName(BuiltinCall &call, const Rows &x) {
  return x[0].call(call.name == "round" ? "roundeven" : call.name,
                   llvm::ArrayRef(x).drop_front());
}

static Number emitExtended(BuiltinCall &call, const Rows &x) {
  return glsl(GLSLstd450(call.data), x);
}

static Number emitExtreme(BuiltinCall &call, const Rows &x) {
  return x[0].call(x[0].isFloat()    ? (call.name + "num").str()
                   : x[0].isSigned() ? ("s" + call.name).str()
                                     : ("u" + call.name).str(),
                   x[1]);
}

static Number absolute(Number x) {
  FunctionGen &f = x.getFunction();
  if (x.isFloat())
    return x.call("fabs");
  return x.isSigned() ? x.call("abs", {{f, f.builder.getBool(false)}}) : x;
}

static Number clamp(Number x, Number low, Number high) {
  return x.call(x.isFloat()    ? "spv.nclamp"
                : x.isSigned() ? "spv.sclamp"
                               : "spv.uclamp",
                {low, high});
}

static Number classify(BuiltinCall &call, spv::Op opcode, Number x) {
  return call.start(opcode).values(x).emit(
      x.withElement(call.f.builder.boolType));
}

static Number emitSign(BuiltinCall &call, const Rows &x) {
  QualType result = call.f.ast.IntTy;
  if (!x[0].isFloat() && !x[0].isSigned())
    return (x[0] != 0).to(result);
  return glsl(x[0].isFloat() ? GLSLstd450FSign : GLSLstd450SSign, x).to(result);
}

static Rows emitReduction(BuiltinCall &call) {
  auto op = call.name == "all" ? BO_And : BO_Or;
  Number result;
  for (Number row : call.args[0].rows) {
    if (row.size() > 4)
      row = reduce(op, row);
    if (row.size() > 1)
      row = {call.f, call.f.builder
                         .createIntrinsic(("spv." + call.name).str(),
                                          row.getElement(), Value(row))
                         .getResult()};
    result = result ? apply(op, result, row) : row;
  }
  return {result};
}

/// Emits an intrinsic that also has results in its `out` arguments.
static Rows emitWithOutputs(BuiltinCall &call) {
  const ASTContext &ast = call.f.ast;
  Rows first, second;
  for (Number x : call.args[0].rows) {
    if (call.name == "sincos") {
      first.push_back(x.call("sin"));
      second.push_back(x.call("cos"));
    } else if (call.name == "modf") {
      first.push_back(x - second.emplace_back(x.call("trunc")));
    } else {
      Number bits = x.to(ast.FloatTy).bitsAs(ast.IntTy), zero = x.like(0);
      Number fraction = ((bits & 0x807fffff) | 0x3f000000).bitsAs(ast.FloatTy);
      first.push_back(select(x == 0, zero, fraction.to(x.getElement())));
      second.push_back(
          select(x == 0, zero, ((bits >> 23 & 0xff) - 126).to(x.getElement())));
    }
  }
  storeRows(call.f, second, call.args.back().place);
  if (call.name == "sincos")
    storeRows(call.f, first, call.args[1].place);
  return first;
}

static Number emitLit(BuiltinCall &, const Rows &x) {
  Number zero = x[0].like(0), one = x[0].like(1);
  return Number::join(
      {one, x[0].call("maxnum", zero),
       select((x[0] < 0) | (x[1] < 0), zero, x[1].call("pow", x[2])), one});
}

//===----------------------------------------------------------------------===//
// Matrices
//===----------------------------------------------------------------------===//

static bool isNativeMatrix(const Rows &matrix) {
  return matrix.size() > 1 && matrix[0].size() > 1 && matrix[0].isFloat();
}

Rows CIRGen::hlsl::transpose(const Rows &matrix) {
  if (isNativeMatrix(matrix))
    return Instruction(matrix[0].getFunction(), "transpose", spv::OpTranspose)
        .matrix(matrix)
        .emitMatrix(getVectorType(matrix[0].getElement(), matrix.size()),
                    matrix[0].size());
  Rows columns;
  for (unsigned column : llvm::seq(matrix[0].size()))
    columns.push_back(Number::join(
        llvm::map_to_vector(matrix, [&](Number row) { return row[column]; })));
  return columns;
}

/// A row of HLSL is a column of SPIR-V, so the factors change places.
static Number multiply(BuiltinCall &call, Number row, const Rows &matrix) {
  if (isNativeMatrix(matrix))
    return call.start(spv::OpMatrixTimesVector)
        .matrix(matrix)
        .values(row)
        .emit(matrix[0].getType());
  Number sum = matrix[0] * row[0];
  for (unsigned lane : llvm::seq(1U, row.size()))
    sum = sum + matrix[lane] * row[lane];
  return sum;
}

static Rows emitProduct(BuiltinCall &call) {
  const Rows &lhs = call.args[0].rows, &rhs = call.args[1].rows;
  Shape::Sort left = Shape::of(call.e->getArg(0)->getType()).Form;
  Shape::Sort right = Shape::of(call.e->getArg(1)->getType()).Form;
  auto forRows = [](const Rows &rows, auto emit) {
    return llvm::map_to_vector<4>(rows, emit);
  };
  if (left == Shape::Scalar)
    return forRows(rhs, [&](Number row) { return lhs[0] * row; });
  if (right == Shape::Scalar)
    return forRows(lhs, [&](Number row) { return row * rhs[0]; });
  if (right == Shape::Vector && isNativeMatrix(lhs))
    return {call.start(spv::OpVectorTimesMatrix)
                .values(rhs)
                .matrix(lhs)
                .emit(call.getType())};
  if (right == Shape::Vector)
    return {Number::join(
        forRows(lhs, [&](Number row) { return dot(row, rhs[0]); }))};
  if (isNativeMatrix(lhs) && isNativeMatrix(rhs))
    return call.start(spv::OpMatrixTimesMatrix)
        .matrix(rhs)
        .matrix(lhs)
        .emitMatrix(rhs[0].getType(), lhs.size());
  return forRows(lhs, [&](Number row) { return multiply(call, row, rhs); });
}

static Rows emitDeterminant(BuiltinCall &call) {
  const Rows &matrix = call.args[0].rows;
  if (matrix.size() == 1)
    return matrix;
  return {Instruction(call.f, GLSLstd450Determinant)
              .matrix(matrix)
              .emit(call.getType())};
}

void CIRGen::hlsl::addMathematics(BuiltinTable &table) {
  using Call = BuiltinCall;
  table.add("acos asin atan atan2 ceil cos cosh exp exp2 floor fma log log10 "
            "log2 pow round sin sinh sqrt tan tanh trunc",
            emitByName);
  for (auto [name, instruction] : {std::pair("cross", GLSLstd450Cross),
                                   {"degrees", GLSLstd450Degrees},
                                   {"faceforward", GLSLstd450FaceForward},
                                   {"frac", GLSLstd450Fract},
                                   {"lerp", GLSLstd450FMix},
                                   {"normalize", GLSLstd450Normalize},
                                   {"radians", GLSLstd450Radians},
                                   {"reflect", GLSLstd450Reflect},
                                   {"refract", GLSLstd450Refract},
                                   {"rsqrt", GLSLstd450InverseSqrt},
                                   {"smoothstep", GLSLstd450SmoothStep},
                                   {"step", GLSLstd450Step}})
    table.add(name, emitExtended, instruction);
  table.add("min max", emitExtreme);
  table.add("sign", emitSign);
  table.add("all any", emitReduction);
  table.add("sincos modf frexp", emitWithOutputs);
  table.add("lit", emitLit);
  table.add("mul", emitProduct);
  table.add("determinant", emitDeterminant);
  table.add("transpose",
            [](Call &call) { return transpose(call.args[0].rows); });

  table.add("abs", [](Call &, const Rows &x) { return absolute(x[0]); });
  table.add("and", [](Call &, const Rows &x) { return x[0] & x[1]; });
  table.add("or", [](Call &, const Rows &x) { return x[0] | x[1]; });
  table.add("mad", [](Call &, const Rows &x) { return x[0] * x[1] + x[2]; });
  table.add("rcp", [](Call &, const Rows &x) { return x[0].like(1) / x[0]; });
  table.add("dot", [](Call &, const Rows &x) { return dot(x[0], x[1]); });
  table.add("clamp",
            [](Call &, const Rows &x) { return clamp(x[0], x[1], x[2]); });
  table.add("saturate", [](Call &, const Rows &x) {
    return clamp(x[0], x[0].like(0), x[0].like(1));
  });
  table.add("fmod",
            [](Call &, const Rows &x) { return apply(BO_Rem, x[0], x[1]); });
  table.add("ldexp",
            [](Call &, const Rows &x) { return x[0] * x[1].call("exp2"); });
  table.add("length distance", [](Call &, const Rows &x) {
    return glsl(x.size() == 1 ? GLSLstd450Length : GLSLstd450Distance, x,
                x[0].getElement());
  });
  table.add("dst", [](Call &, const Rows &x) {
    return Number::join({x[0][0].like(1), x[0][1] * x[1][1], x[0][2], x[1][3]});
  });
  table.add("dot2add", [](Call &, const Rows &x) {
    return dot(x[0].to(x[2].getType()), x[1].to(x[2].getType())) + x[2];
  });
  table.add("isinf isnan", [](Call &call, const Rows &x) {
    return classify(call, call.name == "isinf" ? spv::OpIsInf : spv::OpIsNan,
                    x[0]);
  });
  table.add("isfinite", [](Call &call, const Rows &x) {
    return ~(classify(call, spv::OpIsInf, x[0]) |
             classify(call, spv::OpIsNan, x[0]));
  });
  table.add("isnormal", [](Call &call, const Rows &x) {
    unsigned width = x[0].getWidth(), mask = width == 16 ? 0x7c00 : 0x7f800000;
    Number exponent =
        x[0].bitsAs(call.f.module.types.getInt(width, false)) & mask;
    return (exponent != 0) & (exponent != mask);
  });
  table.add("__hlsl_infinity", [](Call &call, const Rows &) {
    return Number::getUInt(call.f, 0x7f800000).bitsAs(call.getType());
  });
}
