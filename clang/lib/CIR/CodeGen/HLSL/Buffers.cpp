//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The methods of structured and byte-address buffers, and the atomics.
//
//===----------------------------------------------------------------------===//

#include "Builtins.h"
#include "Expr/Expressions.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::CIRGen;
using namespace clang::CIRGen::hlsl;
using Operation = Instruction::Operation;
using llvm::spirv::DataType;
using llvm::spirv::Packing;
using shader::Resource;
using shader::Shape;

Place CIRGen::hlsl::getBufferElement(FunctionGen &f, Value buffer,
                                     QualType type, Value index) {
  Address array = f.builder.retype({buffer, llvm::Align(1)},
                                   cir::ArrayType::get(f.getType(type), 0));
  return {getElement(f, array, index), type};
}

static Rows give(BuiltinCall &call, const Place &source) {
  if (Shape::of(source.type))
    return loadRows(call.f, source);
  return copy(call.f, call.dest, source), Rows();
}

static void put(FunctionGen &f, const BuiltinCall::Argument &value,
                const Place &dest) {
  if (value.rows.empty())
    copy(f, dest, value.place);
  else
    storeRows(f, value.rows, dest);
}

//===----------------------------------------------------------------------===//
// Atomics
//===----------------------------------------------------------------------===//

/// HLSL's atomics order nothing else: that takes a barrier.
static Number update(Instruction atomic, Number value, Number expected = {}) {
  atomic.constant(spv::MemorySemanticsMaskNone);
  if (expected)
    atomic.constant(spv::MemorySemanticsMaskNone);
  atomic.add(Operation::Stored, Value(value));
  if (expected)
    atomic.add(Operation::Stored, Value(expected));
  if (value.getWidth() == 64)
    atomic.needs(spv::CapabilityInt64Atomics);
  return atomic.emit(value.getType(), Operation::AsStored);
}

static Number update(const BuiltinCall &call, spv::Op opcode, Value address,
                     Number value, Number expected = {}) {
  return update(call.start(opcode, Instruction::Writes)
                    .add(Operation::AtomicPointer,
                         call.f.builder.createBitcast(
                             address, call.f.builder.voidPtrType)),
                value, expected);
}

static spv::Op getAtomicOpcode(const BuiltinCall &call) {
  bool isSigned = call.get("value").isSigned();
  return llvm::StringSwitch<spv::Op>(
             call.name.drop_front(strlen("Interlocked")).rtrim("64"))
      .Case("Add", spv::OpAtomicIAdd)
      .Case("And", spv::OpAtomicAnd)
      .Case("Or", spv::OpAtomicOr)
      .Case("Xor", spv::OpAtomicXor)
      .Case("Max", isSigned ? spv::OpAtomicSMax : spv::OpAtomicUMax)
      .Case("Min", isSigned ? spv::OpAtomicSMin : spv::OpAtomicUMin)
      .StartsWith("Exchange", spv::OpAtomicExchange)
      .Default(spv::OpAtomicCompareExchange);
}

static Rows giveOriginal(const BuiltinCall &call, Number original) {
  if (const BuiltinCall::Argument *output = call.find("original"))
    storeRows(call.f, {original.bitsAs(call.get("value").getType())},
              output->place);
  return {};
}

static Rows emitAtomic(BuiltinCall &call) {
  Lvalue target = emitTarget(call.f, call.e->getArg(0));
  evaluateArguments(call, 1);
  Number value = call.get("value"), expected = call.get("expected");
  spv::Op opcode = getAtomicOpcode(call);
  if (value.isBool() || value.getWidth() < 32 ||
      (value.isFloat() &&
       (opcode != spv::OpAtomicExchange || value.getWidth() > 32)))
    return call.fail("Vulkan has no '" + call.name + "' on " +
                     shader::quote(call.f.ast, target.type));
  if (const std::optional<Texel> &texel = target.texel) {
    if (shader::countLeaves(target.whole) != 1)
      return call.fail("an atomic needs a texture of scalars");
    return giveOriginal(
        call, update(call.start(opcode, Instruction::Writes)
                         .add(Operation::AtomicTexel,
                              {texel->image, texel->position, texel->plane}),
                     value, expected));
  }
  Value address = target.isPrivate ? Value() : getAddress(call.f, target);
  if (!address)
    return call.fail("atomics work only on buffers and groupshared data");
  return giveOriginal(call, update(call, opcode, address, value, expected));
}

/// An increment gives the count before it, and a decrement the count after.
static Number count(const BuiltinCall &call, bool isUp) {
  call.f.module.shader->uniforms.noteCounter(call.e->getArg(0));
  if (call.f.module.shader->options.Reflects)
    call.start(spv::OpDecorateId, Instruction::Writes)
        .add(Operation::Pointer, call.getDescriptor())
        .add(Operation::Pointer, call.args[0].handle.counter)
        .emit();
  Number step = Number::getUInt(call.f, isUp ? 1 : -1);
  Number before =
      update(call, spv::OpAtomicIAdd, call.args[0].handle.counter, step);
  return isUp ? before : before + step;
}

//===----------------------------------------------------------------------===//
// Byte addresses
//===----------------------------------------------------------------------===//

static void appendOffsets(const DataType &type, uint64_t start,
                          llvm::SmallVectorImpl<uint64_t> &offsets) {
  if (type.isScalar())
    return offsets.push_back(start);
  if (type.Kind == DataType::Struct) {
    for (const DataType &member : type.Parts)
      appendOffsets(member, start + member.Offset, offsets);
    return;
  }
  uint64_t size = type.Kind <= DataType::Matrix ? type.getScalar().Size : 0;
  for (uint64_t index : llvm::seq(type.Count)) {
    if (type.Kind == DataType::Matrix && type.IsColumnMajor)
      for (uint64_t column : llvm::seq(type.Parts[0].Count))
        offsets.push_back(start + index * size + column * type.Stride);
    else
      appendOffsets(
          type.Parts[0],
          start + index * (type.Kind == DataType::Vector ? size : type.Stride),
          offsets);
  }
}

namespace {

/// The scalars of an object at some byte of a buffer of words, one by one.
class RawAccess {
public:
  RawAccess(BuiltinCall &call, QualType type);

  Number load(mlir::Type type);
  void store(Number scalar);
  Place getWord(uint64_t offset);

private:
  Number getShift(uint64_t offset) { return ((at + offset) & 2) << 3; }

  BuiltinCall &call;
  FunctionGen &f;
  Number at;
  llvm::SmallVector<uint64_t> offsets;
  size_t next = 0;
  bool isWordAligned;
};

} // namespace

RawAccess::RawAccess(BuiltinCall &call, QualType type)
    : call(call), f(call.f), at(call.get("at")) {
  shader::MatrixOrder order = {f.module.shader->options.HasRowMajorRawBuffers,
                               /*IsFixed=*/true};
  DataType data =
      shader::describe(f.ast, type, order, order.Default, Packing::Tight);
  data.layOut(Packing::Tight);
  appendOffsets(data, 0, offsets);
  isWordAligned = data.Alignment >= 4;
}

Place RawAccess::getWord(uint64_t offset) {
  return getBufferElement(f, call.getDescriptor(), f.ast.UnsignedIntTy,
                          isWordAligned ? (at >> 2) + (offset / 4)
                                        : (at + offset) >> 2);
}

Number RawAccess::load(mlir::Type type) {
  uint64_t offset = offsets[next++];
  Number word = loadRows(f, getWord(offset))[0];
  if (type == f.builder.boolType)
    return word != 0;
  switch (f.module.types.layout.getSize(type)) {
  case 2:
    return (word >> getShift(offset))
        .to(f.module.types.getInt(16, false))
        .bitsAs(type);
  case 8:
    return Number::join({word, loadRows(f, getWord(offset + 4))[0]})
        .bitsAs(type);
  default:
    return word.bitsAs(type);
  }
}

void RawAccess::store(Number scalar) {
  uint64_t offset = offsets[next++];
  if (scalar.isBool())
    scalar = scalar.to(at.getType());
  if (scalar.getWidth() != 16) {
    Number words = scalar.bitsAs(at.getType());
    for (unsigned word : llvm::seq(words.size()))
      storeRows(f, {words[word]}, getWord(offset + 4 * word));
    return;
  }
  // Another thread may be writing the word's other half.
  Value word = getWord(offset).address.pointer;
  Number shift = getShift(offset);
  update(call, spv::OpAtomicAnd, word, ~(at.like(0xffff) << shift));
  update(call, spv::OpAtomicOr, word,
         scalar.bitsAs(f.module.types.getInt(16, false)).to(at.getType())
             << shift);
}

static Rows emitRawLoad(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Place result = f.createShortLived(call.e->getType());
  RawAccess access(call, result.type);
  forEachRow(f, result.address, [&](Address row) {
    Number zero(f, f.builder.getZero(row.getElementType()));
    f.builder.createStore(
        zero.map([&](Number lane) { return access.load(lane.getType()); }),
        row);
  });
  return give(call, result);
}

static Rows emitRawStore(BuiltinCall &call) {
  FunctionGen &f = call.f;
  Place value = f.createShortLived(call.e->getArg(2)->getType());
  put(f, call.args[2], value);
  RawAccess access(call, value.type);
  forEachRow(f, value.address, [&](Address row) {
    Number lanes(f, f.builder.createLoad(row));
    for (unsigned lane : llvm::seq(lanes.size()))
      access.store(lanes[lane]);
  });
  return {};
}

/// Loads or stores, scalar by scalar, at an address that the host has taken.
static Rows emitDeviceAccess(BuiltinCall &call) {
  FunctionGen &f = call.f;
  const BuiltinCall::Argument *stored = call.find("value");
  Place value =
      f.createShortLived((stored ? call.e->getArg(1) : call.e)->getType());
  llvm::SmallVector<APValue, 1> given;
  if (call.find("alignment") &&
      !(f.module.shader->folder.fold(call.e->getArg(call.args.size() - 1),
                                     given) &&
        given[0].getInt().isPowerOf2()))
    return call.fail("the alignment must be a constant power of two");
  Packing rule = f.module.shader->options.getStoragePacking();
  DataType data = f.module.shader->describe(value.type, rule);
  data.layOut(rule);
  llvm::SmallVector<uint64_t> offsets;
  appendOffsets(data, 0, offsets);
  llvm::ArrayRef<uint64_t> rest = offsets;
  auto access = [&](Number scalar) {
    Number bits = scalar.isBool() ? scalar.to(f.ast.UnsignedIntTy) : scalar;
    Instruction instruction =
        stored ? call.start(spv::OpStore, Instruction::Writes)
               : call.start(spv::OpLoad, Instruction::Reads);
    instruction.add(Operation::DeviceAddress,
                    Value(call[0] + rest.consume_front()));
    if (stored)
      instruction.values(bits);
    instruction.literal(spv::MemoryAccessAlignedMask)
        .literal(bits.getWidth() / 8);
    return stored ? (instruction.emit(), scalar)
                  : instruction.emit(bits.getType()).to(scalar.getType());
  };
  if (stored)
    put(f, *stored, value);
  forEachRow(f, value.address, [&](Address row) {
    Number lanes(f, stored ? f.builder.createLoad(row)
                           : f.builder.getZero(row.getElementType()));
    f.builder.createStore(lanes.map(access), row);
  });
  return stored ? Rows() : give(call, value);
}

static Rows emitRawAtomic(BuiltinCall &call) {
  QualType word = call.name.ends_with("64") ? call.f.ast.UnsignedLongTy
                                            : call.f.ast.UnsignedIntTy;
  Number expected = call.get("expected");
  return giveOriginal(call,
                      update(call, getAtomicOpcode(call),
                             RawAccess(call, word).getWord(0).address.pointer,
                             call.get("value").bitsAs(word),
                             expected ? expected.bitsAs(word) : expected));
}

//===----------------------------------------------------------------------===//
// Methods
//===----------------------------------------------------------------------===//

static Rows emitLoad(BuiltinCall &call) {
  Resource object = call.getObject();
  if (object.Kind == Resource::Texture)
    return emitTextureLoad(call);
  if (const BuiltinCall::Argument *status = call.find("status"))
    storeRows(call.f, {Number::getUInt(call.f, 1)}, status->place);
  if (object.Kind == Resource::ByteAddress)
    return emitRawLoad(call);
  return give(call, getBufferElement(call.f, call.getDescriptor(),
                                     object.Element, call.get("at")));
}

static Rows emitDimensions(BuiltinCall &call) {
  Resource object = call.getObject();
  if (object.Kind == Resource::Texture)
    return emitTextureSize(call);
  FunctionGen &f = call.f;
  Number length = call.start(spv::OpArrayLength)
                      .add(Operation::Resource, call.getDescriptor())
                      .literal(0)
                      .emit(f.getType(f.ast.UnsignedIntTy));
  if (object.Kind == Resource::ByteAddress)
    return storeRows(f, {length * 4}, call.args[1].place), Rows();
  storeRows(f, {length}, call.args[1].place);
  storeRows(f,
            {Instruction(f, "stride", spv::OpCopyObject)
                 .add(Operation::Stride, call.getDescriptor())
                 .emit(length.getType())},
            call.args[2].place);
  return {};
}

static Rows emitAppend(BuiltinCall &call) {
  if (call.getObject().Kind == Resource::Stream)
    return emitVertex(call);
  put(call.f, call.args[1],
      getBufferElement(call.f, call.getDescriptor(), call.getObject().Element,
                       count(call, /*isUp=*/true)));
  return {};
}

void CIRGen::hlsl::addBufferMethods(BuiltinTable &table) {
  for (llvm::StringRef name :
       {"Add", "And", "Or", "Xor", "Min", "Max", "Exchange", "ExchangeFloat",
        "CompareStore", "CompareExchange", "CompareStoreFloatBitwise",
        "CompareExchangeFloatBitwise"}) {
    table.addLazy(("Interlocked" + name).str(), emitAtomic);
    table.add((".Interlocked" + name + " .Interlocked" + name + "64").str(),
              emitRawAtomic);
  }
  table.add(".Load .Load2 .Load3 .Load4", emitLoad);
  table.add(".Store .Store2 .Store3 .Store4", emitRawStore);
  table.add("vk::RawBufferLoad vk::RawBufferStore", emitDeviceAccess);
  table.add(".GetDimensions", emitDimensions);
  table.add(".Append", emitAppend);
  table.add(".IncrementCounter .DecrementCounter", [](BuiltinCall &call) {
    return Rows{count(call, call.name.starts_with("Inc"))};
  });
  table.add(".Consume", [](BuiltinCall &call) {
    return give(call, getBufferElement(call.f, call.getDescriptor(),
                                       call.getObject().Element,
                                       count(call, /*isUp=*/false)));
  });
  table.add("NonUniformResourceIndex", [](BuiltinCall &call, const Rows &x) {
    return x[0].isBool() ? x[0] : x[0].map([&](Number lane) {
      Number word = lane.getWidth() == 32
                        ? lane.bitsAs(call.f.ast.UnsignedIntTy)
                        : lane.to(call.f.ast.UnsignedIntTy);
      word = word.call("spv.resource.nonuniformindex");
      return lane.getWidth() == 32 ? word.bitsAs(lane.getType())
                                   : word.to(lane.getType());
    });
  });
}
