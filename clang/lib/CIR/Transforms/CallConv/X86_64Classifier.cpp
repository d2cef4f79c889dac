//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Section 3.2.3 of the System V ABI for x86-64: each eightbyte of a value gets
// a class, and each class a register. The types on the wire are those that
// Clang chooses.
//
//===----------------------------------------------------------------------===//

#include "X86_64Classifier.h"

using namespace cir;
using namespace cir::callconv;
using llvm::Align;
using mlir::Type;

/// Returns the element type of an array or a complex number, or null.
static Type getElement(Type type) {
  if (auto array = mlir::dyn_cast<ArrayType>(type))
    return array.getElementType();
  auto complex = mlir::dyn_cast<ComplexType>(type);
  return complex ? complex.getElementType() : Type();
}

static bool isX87(Type type) {
  return getFloatSemantics(type) == &llvm::APFloat::x87DoubleExtended();
}

static bool isWord(Type type) {
  return mlir::isa<PointerType, VPtrType, DataMemberType>(type);
}

static Type getUnsigned(Type near, uint64_t bytes) {
  return IntType::get(near.getContext(), 8 * bytes, /*isSigned=*/false);
}

//===----------------------------------------------------------------------===//
// Classes
//===----------------------------------------------------------------------===//

/// Returns a bit for each of these bytes that is among the first 16.
static uint32_t getBytes(uint64_t offset, uint64_t size) {
  auto below = [](uint64_t end) {
    return (1u << std::min<uint64_t>(end, 16)) - 1;
  };
  return below(offset + size) & ~below(offset);
}

void X86_64Classifier::Eightbytes::merge(const Eightbytes &other) {
  auto combine = [](Class a, Class b) {
    auto either = [&](Class c) { return a == c || b == c; };
    if (a == b || either(Class::None))
      return std::max(a, b);
    if (either(Class::Integer) && !either(Class::Memory))
      return Class::Integer;
    return std::max(a, b) >= Class::X87 ? Class::Memory : Class::SSE;
  };
  low = combine(low, other.low);
  high = combine(high, other.high);
  data |= other.data;
  if (!unknown)
    unknown = other.unknown;
}

/// The "post merger cleanup" of an aggregate.
void X86_64Classifier::Eightbytes::cleanUp(uint64_t size) {
  if (high == Class::Memory || (high == Class::X87Up && low != Class::X87) ||
      (size > 16 && (low != Class::SSE || high != Class::SSEUp)))
    low = Class::Memory;
  else if (high == Class::SSEUp && low != Class::SSE)
    high = Class::SSE;
}

X86_64Classifier::Eightbytes
X86_64Classifier::classifyScalar(Type type, uint64_t offset,
                                 bool isNamed) const {
  uint64_t size = layout.getSize(type);
  uint32_t data = getBytes(offset, size);
  auto fill = [&](Class first, Class rest) {
    return Eightbytes{offset < 8 ? first : Class::None,
                      offset >= 8 ? first
                      : size > 8  ? rest
                                  : Class::None,
                      data};
  };
  if (mlir::isa<IntType, BoolType, MethodType>(type) || isWord(type))
    return size > 16 ? Eightbytes{Class::Memory}
                     : fill(Class::Integer, Class::Integer);
  if (isX87(type))
    return fill(Class::X87, Class::X87Up);
  if (isFloat(type) &&
      getFloatSemantics(type) != &llvm::APFloat::PPCDoubleDouble())
    return fill(Class::SSE, Class::SSEUp);

  auto vector = mlir::dyn_cast<VectorType>(type);
  if (!vector || vector.getIsScalable() || isX87(vector.getElementType()))
    return {Class::None, Class::None, 0, type};
  if (size <= 4)
    return fill(Class::Integer, Class::None);
  // As GCC does, a lone double and several 128-bit integers go in memory.
  Type lane = vector.getElementType();
  bool isOdd = isFloat(lane) ? size == 8 && vector.getSize() == 1
                             : size > 16 && layout.getSize(lane) == 16;
  if (isOdd || size > (isNamed ? vectorSize : 16))
    return {Class::Memory};
  return fill(Class::SSE, Class::SSEUp);
}

X86_64Classifier::Eightbytes X86_64Classifier::classifyElements(Type whole,
                                                                Type element,
                                                                uint64_t offset,
                                                                bool isNamed) {
  uint64_t size = layout.getSize(whole), step = layout.getSize(element);
  // Only a single vector can be in a register and have more than 16 bytes.
  if (size > 16 && size != step)
    return {Class::Memory};
  Eightbytes classes;
  for (uint64_t at = 0; at < size; at += step)
    classes.merge(getClasses(element, offset + at, isNamed));
  classes.cleanUp(size);
  return classes;
}

/// \p end is that of the record. As in Clang, a field counts as data for the
/// whole size of its declared type, and only a named one has a class.
X86_64Classifier::Eightbytes
X86_64Classifier::classifyBitFields(BitFieldType unit, uint64_t offset,
                                    uint64_t end) const {
  Eightbytes classes;
  if (unit.getStorage())
    classes.data = getBytes(offset, layout.getSize(unit.getStorage()));
  uint64_t bit = 8 * offset;
  for (auto field : unit.getFields().getAsRange<BitFieldDeclAttr>()) {
    Class kind = field.getUnnamed() ? Class::None : Class::Integer;
    uint64_t reach = layout.getSize(field.getDeclaredType()) + (bit % 8 != 0);
    classes.merge({bit < 64 ? kind : Class::None,
                   bit + field.getWidth() > 64 ? kind : Class::None,
                   getBytes(bit / 8, reach) & getBytes(0, end)});
    bit += field.getWidth();
  }
  return classes;
}

X86_64Classifier::Eightbytes
X86_64Classifier::classifyMembers(RecordType record, uint64_t offset,
                                  bool isNamed) {
  const RecordBody &body = record.getBody();
  uint64_t size = layout.getSize(record);
  if (size > vectorSize || facts.hasFlexibleArray(record))
    return {Class::Memory};
  if (body.padded && body.roles.empty() && !record.isUnion())
    return {Class::None, Class::None, 0, record};

  Eightbytes classes;
  for (auto [index, member] : llvm::enumerate(body.members)) {
    MemberRole role = body.getRole(index);
    uint64_t at = offset + layout.getMemberOffset(record, index);
    uint64_t bytes = layout.getSize(member);
    if (role == MemberRole::Data) {
      if (!llvm::isAligned(facts.getAlign(member), at) ||
          (size > 16 && bytes != size && !record.isUnion()))
        return {Class::Memory};
      classes.merge(getClasses(member, at, isNamed));
    } else if (Type unit = body.getBitFields(index)) {
      classes.merge(
          classifyBitFields(mlir::cast<BitFieldType>(unit), at, offset + size));
    } else if (role != MemberRole::Pad && bytes &&
               !mlir::isa<RecordType>(member)) {
      // A unit of bit-fields may be narrower than the type they are declared
      // with, all of which Clang passes. Unnamed ones have no class.
      Class kind = role == MemberRole::BitField ? Class::Integer : Class::None;
      classes.merge({at < 8 ? kind : Class::None,
                     at + bytes > 8 ? kind : Class::None,
                     getBytes(at, llvm::alignTo(at + bytes, 8) - at)});
    }
  }
  classes.cleanUp(size);
  return classes;
}

/// Classifies a part of a value, which starts \p offset bytes into it.
X86_64Classifier::Eightbytes
X86_64Classifier::getClasses(Type type, uint64_t offset, bool isNamed) {
  if (auto found = known.find({type, offset, isNamed}); found != known.end())
    return found->second;
  Eightbytes classes;
  if (auto record = mlir::dyn_cast<RecordType>(type))
    classes = classifyMembers(record, offset, isNamed);
  else if (Type element = getElement(type))
    classes = classifyElements(type, element, offset, isNamed);
  else
    classes = classifyScalar(type, offset, isNamed);
  return known[{type, offset, isNamed}] = classes;
}

//===----------------------------------------------------------------------===//
// Types on the wire
//===----------------------------------------------------------------------===//

/// Returns the scalar or vector that starts at \p offset in \p type, or null. A
/// union counts as the variant that it is stored as. As in Clang, an array runs
/// on into the padding after it.
Type X86_64Classifier::findScalar(Type type, uint64_t offset) {
  if (!type || !layout.getSize(type) ||
      (mlir::isa<ComplexType>(type) && offset >= layout.getSize(type)))
    return {};
  if (Type element = getElement(type))
    return findScalar(element, offset % layout.getSize(element));
  auto record = mlir::dyn_cast<RecordType>(type);
  if (!record)
    return offset ? Type() : type;
  if (record.isUnion())
    return findScalar(layout.getUnionStorage(record), offset);
  unsigned index = record.getMembers().size() - 1;
  while (layout.getMemberOffset(record, index) > offset)
    --index;
  return findScalar(record.getMembers()[index],
                    offset - layout.getMemberOffset(record, index));
}

/// An eightbyte that holds one scalar has that scalar's type.
Type X86_64Classifier::getIntegerType(Type type, unsigned offset,
                                      const Eightbytes &classes) {
  uint64_t size = std::min<uint64_t>(layout.getSize(type) - offset, 8);
  Type scalar = findScalar(type, offset);
  if (!scalar || !(mlir::isa<IntType, BoolType>(scalar) || isWord(scalar)))
    return getUnsigned(type, size);
  uint64_t own = layout.getSize(scalar);
  if (own > 8 || classes.hasDataAfter(offset, own))
    return getUnsigned(type, size);
  auto integer = mlir::dyn_cast<IntType>(scalar);
  return isWord(scalar) || (integer && integer.getWidth() == 8 * own)
             ? scalar
             : getUnsigned(type, own);
}

Type X86_64Classifier::getSSEType(Type type, unsigned offset,
                                  const Eightbytes &classes) {
  auto getFloatSize = [&](unsigned at) -> uint64_t {
    Type scalar = offset + at < layout.getSize(type)
                      ? findScalar(type, offset + at)
                      : Type();
    return scalar && isFloat(scalar) ? layout.getSize(scalar) : 0;
  };
  auto goesOnAt = [&](unsigned at) {
    return classes.hasDataAfter(offset, at) || getFloatSize(at);
  };
  uint64_t size = getFloatSize(0);
  if (size != 2 && size != 4)
    return DoubleType::get(type.getContext());
  Type first = findScalar(type, offset);
  if (!goesOnAt(size))
    return first;
  if (size == 2)
    return VectorType::get(first, goesOnAt(4) ? 4 : 2);
  switch (getFloatSize(4)) {
  case 2:
    return VectorType::get(FP16Type::get(type.getContext()), 4);
  case 4:
    return VectorType::get(first, 2);
  default:
    return DoubleType::get(type.getContext());
  }
}

/// Returns the type of a value that takes all of a vector register.
Type X86_64Classifier::getWideType(Type type) {
  uint64_t size = layout.getSize(type);
  Type scalar = findScalar(type, 0);
  if (!scalar || layout.getSize(scalar) != size)
    return VectorType::get(DoubleType::get(type.getContext()), size / 8);
  // The back end would put a 128-bit integer in two general registers.
  Type lane = getScalarType(scalar);
  if (mlir::isa<IntType>(lane) && layout.getSize(lane) == 16)
    return VectorType::get(getUnsigned(type, 8), size / 8);
  return scalar;
}

static Type getPair(Type low, Type high) {
  Type members[] = {low, high};
  RecordBody body;
  body.members = members;
  return StructType::get(low.getContext(), body);
}

/// Passes a scalar as its own type.
ArgClassification X86_64Classifier::passInRegisters(Type type,
                                                    const Eightbytes &classes) {
  auto getType = [&](Class kind, unsigned offset) {
    return kind == Class::Integer ? getIntegerType(type, offset, classes)
                                  : getSSEType(type, offset, classes);
  };
  ArgClassification info = passAsIs(type);
  if (info.kind == ArgKind::Extend || isFloat(type))
    return info;

  Type wire;
  auto first = mlir::dyn_cast_or_null<IntType>(findScalar(type, 0));
  if (classes.low == Class::X87) {
    wire = FP80Type::get(type.getContext());
  } else if (classes.high == Class::SSEUp) {
    wire = getWideType(type);
  } else if (classes.low == Class::None) {
    wire = getType(classes.high, info.directOffset = 8);
  } else if (classes.high == Class::None) {
    wire = getType(classes.low, 0);
  } else if (first && layout.getSize(first) == 16 &&
             (first != type || first.getWidth() == 128)) {
    wire = first.getWidth() == 128 ? first : getUnsigned(type, 16);
  } else {
    Type low = getType(classes.low, 0), high = getType(classes.high, 8);
    // The second member of the pair has to start at byte 8.
    if (llvm::alignTo(layout.getSize(low), layout.getAlign(high)) != 8)
      low = classes.low == Class::Integer ? getUnsigned(type, 8)
                                          : DoubleType::get(type.getContext());
    wire = getPair(low, high);
  }
  if (wire != type || mlir::isa<RecordType>(wire))
    info.coercedType = wire;
  return info;
}

ArgClassification X86_64Classifier::passInMemory(Type type, Position position,
                                                 Registers free) const {
  // The back end finds the place of a scalar, and of a vector that it has a
  // register for.
  uint64_t size = layout.getSize(type);
  auto integer = mlir::dyn_cast<IntType>(type);
  bool isScalar =
      integer ? !integer.isBitInt() && size <= 16
              : isFloat(type) || isWord(type) || mlir::isa<BoolType>(type);
  if (auto vector = mlir::dyn_cast<VectorType>(type))
    isScalar = position == Position::Result ||
               (size > 8 && size <= vectorSize &&
                (isFloat(vector.getElementType()) ||
                 layout.getSize(vector.getElementType()) < 16));
  if (isScalar)
    return passAsIs(type);
  if (position == Position::Result)
    return passIndirectly(facts.getAlign(type), /*byVal=*/true);

  Align align = std::max(facts.getAlign(type), Align(8));
  if (free.integer || size > 8 || !size || align > 8)
    return passIndirectly(align, /*byVal=*/true);
  // With no register left for it, an integer takes the same slot as a copy.
  ArgClassification info;
  info.coercedType = getUnsigned(type, size);
  return info;
}

//===----------------------------------------------------------------------===//
// Signatures
//===----------------------------------------------------------------------===//

llvm::FailureOr<ArgClassification>
X86_64Classifier::classifyValue(Type type, Position position, Registers &free,
                                ErrorEmitter emitError) {
  bool isResult = position == Position::Result;
  ArgClassification info;
  if (mlir::isa<VoidType>(type))
    return info;
  if (facts.isObject(type)) {
    free.integer -= free.integer != 0;
    return passIndirectly(facts.getAlign(type), /*byVal=*/false);
  }
  if (Type first = facts.getTransparentMember(type); first && !isResult) {
    auto inner = classifyValue(first, position, free, emitError);
    if (succeeded(inner) && !inner->coercedType)
      inner->coercedType = first;
    return inner;
  }
  if (isResult && mlir::isa<ComplexType>(type) && isX87(getElement(type))) {
    Type part = FP80Type::get(type.getContext());
    info.coercedType = getPair(part, part);
    return info;
  }

  Eightbytes classes = getClasses(type, 0, position != Position::Variadic);
  if (classes.unknown)
    return emitError()
           << "cannot classify " << classes.unknown << " for x86-64"
           << (mlir::isa<RecordType>(classes.unknown)
                   ? ": its members need roles, to say which are 'pad'"
                   : "");
  if (classes.low == Class::None && classes.high == Class::None) {
    info.kind = ArgKind::Ignore;
    return info;
  }
  auto count = [&](Class kind) -> unsigned {
    return (classes.low == kind) + (classes.high == kind);
  };
  if (classes.low == Class::Memory ||
      (classes.low == Class::X87 && !isResult) ||
      count(Class::Integer) > free.integer || count(Class::SSE) > free.sse)
    return passInMemory(type, position, free);
  free.integer -= count(Class::Integer);
  free.sse -= count(Class::SSE);
  return passInRegisters(type, classes);
}

llvm::FailureOr<ArgClassification>
X86_64Classifier::classifyAlone(Type type, Position position,
                                ErrorEmitter emitError) {
  Registers free;
  return classifyValue(type, position, free, emitError);
}

llvm::FailureOr<FunctionClassification>
X86_64Classifier::classify(FuncType type, unsigned numNamed,
                           ErrorEmitter emitError) {
  auto result =
      classifyAlone(type.getReturnType(), Position::Result, emitError);
  if (failed(result))
    return llvm::failure();
  FunctionClassification function = {*result, {}};
  Registers free;
  free.integer -= result->kind == ArgKind::Indirect;
  for (auto [index, input] : llvm::enumerate(type.getInputs())) {
    auto arg = classifyValue(
        input, index < numNamed ? Position::Named : Position::Variadic, free,
        emitError);
    if (failed(arg))
      return llvm::failure();
    function.args.push_back(*arg);
  }
  return function;
}
