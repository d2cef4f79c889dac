//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Samples, gathers, reads, writes and measures textures.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using Operation = Instruction::Operation;
using shader::Resource;

static QualType getLeaf(QualType element) {
  llvm::SmallVector<QualType> leaves;
  shader::appendLeaves(element, leaves);
  return leaves[0];
}

QualType CIRGen::hlsl::getTexelLane(const ASTContext &ast, QualType element) {
  QualType lane = getLeaf(element);
  if (lane->isRealFloatingType())
    return ast.FloatTy;
  return ast.getIntTypeForBitwidth(
      std::max<unsigned>(ast.getTypeSize(lane), 32),
      lane->isSignedIntegerOrEnumerationType());
}

static mlir::Type getTexelType(FunctionGen &f, const Resource &texture) {
  return getVectorType(f.getType(getTexelLane(f.ast, texture.Element)), 4);
}

namespace {

/// The optional operands of an image instruction, in SPIR-V's order.
struct ImageOperands {
  void addTo(Instruction &instruction) const;

  Number bias, level, ddx, ddy, offset, sample, clamp;
};

} // namespace

void ImageOperands::addTo(Instruction &instruction) const {
  uint32_t mask = 0;
  for (auto [operand, bit] : {std::pair(bias, spv::ImageOperandsBiasMask),
                              {level, spv::ImageOperandsLodMask},
                              {ddx, spv::ImageOperandsGradMask},
                              {sample, spv::ImageOperandsSampleMask},
                              {clamp, spv::ImageOperandsMinLodMask}})
    mask |= operand ? bit : 0;
  if (!mask && !offset)
    return;
  instruction.add(Operation::ImageOperands, {}, mask);
  for (const Number *operand :
       {&bias, &level, &ddx, &ddy, &offset, &sample, &clamp})
    if (*operand)
      instruction.add(operand == &offset ? Operation::Offset : Operation::Value,
                      Value(*operand));
  if (clamp)
    instruction.needs(spv::CapabilityMinLod);
}

static spv::Op getSparse(spv::Op opcode) {
  if (opcode == spv::OpImageRead)
    return spv::OpImageSparseRead;
  // The two ranges have the same order, from the samples to the gathers.
  return spv::Op(opcode - spv::OpImageSampleImplicitLod +
                 spv::OpImageSparseSampleImplicitLod);
}

/// Emits an instruction that gives a texel, and the status if that is wanted.
static Number emitTexel(FunctionGen &f, Instruction instruction,
                        mlir::Type type,
                        const BuiltinCall::Argument *status = nullptr) {
  if (!status)
    return instruction.emit(type, Operation::AsStored);
  instruction.operation.Op = getSparse(instruction.operation.Op);
  instruction.needs(spv::CapabilitySparseResidency);
  Value texel = f.builder.getZero(type);
  // A status is 1 if all was mapped, so that a buffer can give one too.
  mlir::Type word = f.getType(status->place.type);
  Number isMapped =
      Instruction(f, "CheckAccessFullyMapped", spv::OpImageSparseTexelsResident)
          .values(instruction.emit(word, Operation::SparseCode, texel))
          .emit(f.builder.boolType);
  storeRows(f, {isMapped.to(word)}, status->place);
  return instruction.emit(type, Operation::SparseTexel, texel);
}

static Instruction startRead(FunctionGen &f, const Texel &texel) {
  const Resource &texture = texel.texture;
  bool isFetch = !texture.IsWritable && !texture.isSubpass();
  Instruction read(f, "Load", isFetch ? spv::OpImageFetch : spv::OpImageRead,
                   texture.IsWritable ? Instruction::Reads : Instruction::None);
  read.add(Operation::Resource, texel.image).values(texel.position);
  ImageOperands operands;
  if (texture.Image.IsMultisampled)
    operands.sample = texel.plane;
  else if (texture.hasMips())
    operands.level = texel.plane;
  operands.addTo(read);
  return read;
}

Number CIRGen::hlsl::readTexel(FunctionGen &f, const Texel &texel) {
  return emitTexel(f, startRead(f, texel), getTexelType(f, texel.texture));
}

void CIRGen::hlsl::writeTexel(FunctionGen &f, const Texel &texel,
                              Number lanes) {
  // The format may have more lanes than the element.
  lanes = lanes.to(getTexelLane(f.ast, texel.texture.Element)).resize(4);
  Instruction write(f, "Store", spv::OpImageWrite, Instruction::Writes);
  write.add(Operation::Resource, texel.image)
      .values(texel.position)
      .add(Operation::Stored, Value(lanes));
  ImageOperands operands;
  if (texel.texture.Image.IsMultisampled)
    operands.sample = texel.plane;
  operands.addTo(write);
  write.emit();
}

Rows CIRGen::hlsl::emitTextureLoad(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Texel texel = {call.getObject(), call.getDescriptor(), call.get("at"),
                 call.get("sample")};
  unsigned lanes = texel.texture.getPositionLanes();
  if (texel.texture.isSubpass())
    texel.position = {
        f, f.builder.getZero(getVectorType(f.module.types.intType, 2))};
  if (texel.texture.hasMips()) {
    texel.plane = texel.position[lanes];
    texel.position = texel.position.resize(lanes);
  }
  // An offset that is added here need not be a constant.
  if (Number offset = call.get("offset")) {
    offset = offset.resize(lanes);
    if (texel.texture.Image.IsArrayed)
      offset = offset.replace(Number::getUInt(f, lanes - 1), offset[0].like(0));
    texel.position = texel.position + offset;
  }
  return flatten(
      f,
      {emitTexel(f, startRead(f, texel), getTexelType(f, texel.texture),
                 call.find("status"))},
      call.e->getType(), call.dest);
}

static Instruction startSampling(BuiltinCall &call, spv::Op opcode,
                                 Instruction::Effects effects) {
  const BuiltinCall::Argument *sampler = call.find("sampler");
  Instruction instruction = call.start(opcode, effects);
  instruction
      .add(Operation::SampledImage,
           {call.getDescriptor(),
            sampler ? sampler->handle.descriptor : call.getDescriptor()})
      .values(call.get("at"));
  if (Number depth = call.get("depth"))
    instruction.values(depth);
  return instruction;
}

static Rows emitSample(BuiltinCall &call) {
  ImageOperands operands = {call.get("bias"),   call.get("level"),
                            call.get("ddx"),    call.get("ddy"),
                            call.get("offset"), {},
                            call.get("clamp")};
  Number depth = call.get("depth");
  if (call.name.ends_with("Zero"))
    operands.level = depth.like(0);
  bool isExplicit = operands.level || operands.ddx;
  // The four opcodes follow each other.
  Instruction sample = startSampling(
      call, spv::Op(spv::OpImageSampleImplicitLod + 2 * !!depth + isExplicit),
      isExplicit ? Instruction::None : Instruction::Derives);
  operands.addTo(sample);
  mlir::Type texel = getTexelType(call.f, call.getObject());
  if (depth && !cir::isFloat(cir::getScalarType(texel)))
    return call.fail("'" + call.name + "' needs a texture of floats");
  return flatten(call.f,
                 {emitTexel(call.f, sample, depth ? depth.getType() : texel,
                            call.find("status"))},
                 call.e->getType(), call.dest);
}

static Rows emitGather(BuiltinCall &call) {
  bool compares = !!call.get("depth");
  auto gather = [&](llvm::StringRef offset) {
    Instruction instruction = startSampling(
        call, compares ? spv::OpImageDrefGather : spv::OpImageGather,
        Instruction::None);
    if (!compares)
      instruction.constant(call.data);
    ImageOperands operands;
    operands.offset = call.get(offset);
    operands.addTo(instruction);
    return emitTexel(call.f, instruction,
                     getTexelType(call.f, call.getObject()),
                     call.find("status"));
  };
  Number texels = gather("offset");
  // With four offsets, each is for one lane.
  if (call.find("offset1"))
    texels = Number::join({texels[0], gather("offset1")[1],
                           gather("offset2")[2], gather("offset3")[3]});
  return flatten(call.f, {texels}, call.e->getType(), call.dest);
}

static Rows emitLevelOfDetail(BuiltinCall &call) {
  return {startSampling(call, spv::OpImageQueryLod, Instruction::Derives)
              .needs(spv::CapabilityImageQuery)
              .emit(getVectorType(call.getType(),
                                  2))[call.name.ends_with("Unclamped")]};
}

static Number query(const BuiltinCall &call, spv::Op opcode, unsigned lanes = 1,
                    llvm::ArrayRef<Number> level = {}) {
  return call.start(opcode)
      .needs(spv::CapabilityImageQuery)
      .add(Operation::Resource, call.getDescriptor())
      .values(level)
      .emit(getVectorType(call.f.getType(call.f.ast.UnsignedIntTy), lanes));
}

Rows CIRGen::hlsl::emitTextureSize(BuiltinCall &call) {
  Resource texture = call.getObject();
  unsigned lanes =
      texture.getPositionLanes() - (texture.Image.Dim == spv::DimCube);
  Number level = call.get("level");
  Number size = texture.hasMips()
                    ? query(call, spv::OpImageQuerySizeLod, lanes,
                            level ? level : Number::getUInt(call.f, 0))
                    : query(call, spv::OpImageQuerySize, lanes);
  for (auto [lane, output] :
       llvm::enumerate(llvm::drop_begin(call.args, 1 + !!level)))
    storeRows(call.f,
              {lane < lanes ? size[lane]
                            : query(call, level ? spv::OpImageQueryLevels
                                                : spv::OpImageQuerySamples)},
              output.place);
  return {};
}

/// Gives the positions of the standard patterns, in sixteenths of a pixel.
static Rows emitSamplePosition(BuiltinCall &call) {
  FunctionGen &f = call.f;
  // The pattern of N samples starts at N. A digit is a position plus 8.
  constexpr llvm::StringLiteral patterns[] = {
      "88c46e2a97d531bf975c3adb68420fe1", "88c426ae5b93d7f195a76db3e12c84f0"};
  Number count = query(call, spv::OpImageQuerySamples);
  Number index = call[1].to(count.getType());
  Number at =
      select((index < count) & (count < 17), count + index, count.like(0));
  Rows position;
  for (llvm::StringRef digits : patterns) {
    Rows words;
    for (unsigned word : llvm::seq(4)) {
      uint32_t packed;
      digits.substr(8 * word, 8).getAsInteger(16, packed);
      words.push_back(Number::getUInt(f, packed));
    }
    Number word(f, f.builder.make<cir::VecExtractOp>(
                       count.getType(), {Number::join(words), at >> 3}));
    position.push_back(
        ((word >> (at.like(28) - (at & 7) * 4) & 15).to(f.ast.FloatTy) - 8) /
        16);
  }
  return {Number::join(position)};
}

void CIRGen::hlsl::addTextureMethods(BuiltinTable &table) {
  table.add(".Sample .SampleBias .SampleLevel .SampleGrad .SampleCmp "
            ".SampleCmpBias .SampleCmpGrad .SampleCmpLevel .SampleCmpLevelZero",
            emitSample);
  table.add(".Gather .GatherRed .GatherCmp .GatherCmpRed", emitGather, 0);
  table.add(".GatherGreen", emitGather, 1);
  table.add(".GatherBlue", emitGather, 2);
  table.add(".GatherAlpha", emitGather, 3);
  table.add(".CalculateLevelOfDetail .CalculateLevelOfDetailUnclamped",
            emitLevelOfDetail);
  table.add(".SubpassLoad", emitTextureLoad);
  table.add(".GetSamplePosition", emitSamplePosition);
  table.add("CheckAccessFullyMapped",
            [](BuiltinCall &, const Rows &x) { return x[0] != 0; });
}
