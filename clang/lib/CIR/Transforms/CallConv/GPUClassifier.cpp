//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// SPIR-V passes every aggregate in memory. AMDGPU has 16 registers of 32 bits
// for a function's aggregates, and a kernel reads its own from constant memory.
//
//===----------------------------------------------------------------------===//

#include "GPUClassifier.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/Triple.h"

using namespace cir;
using namespace cir::callconv;
using mlir::Type;
namespace AMDGPUAS = llvm::AMDGPUAS;

static constexpr uint64_t numRegisters = 16, registerSize = 4;
/// SPIR-V's storage classes Function, CrossWorkgroup and Generic.
static constexpr unsigned spirvPrivate = 0, spirvGlobal = 1, spirvGeneric = 4;

GPUClassifier::GPUClassifier(mlir::ModuleOp module, Layout &layout,
                             const llvm::Triple &triple)
    : layout(layout), facts(module, layout) {
  isHIP = getLoweringOption(module, "hip").value_or(false);
  isDevice = getLoweringOption(module, "sycl_is_device").value_or(false) ||
             getLoweringOption(module, "cuda_is_device").value_or(false);
  plainSpace = isDevice || triple.getVendor() == llvm::Triple::Intel
                   ? spirvGeneric
                   : spirvPrivate;
}

static bool isAggregate(Type type) {
  return mlir::isa<RecordType, ArrayType, ComplexType, MethodType>(type);
}

static ArgClassification passAs(Type wire, bool canFlatten = true) {
  ArgClassification info;
  info.coercedType = wire;
  info.canFlatten = canFlatten;
  return info;
}

/// Returns \p type in the address space \p to, if it points into \p from.
static Type movePointer(Type type, unsigned from, unsigned to) {
  auto pointer = mlir::dyn_cast<PointerType>(type);
  return pointer && pointer.getAddrSpace() == from
             ? PointerType::get(pointer.getPointee(), to)
             : type;
}

/// The rules of a target that has none of its own.
ArgClassification GPUClassifier::passByDefault(Type type, unsigned maxBitInt,
                                               unsigned addrSpace) const {
  auto integer = mlir::dyn_cast<IntType>(type);
  if (isAggregate(type) ||
      (integer && integer.isBitInt() && integer.getWidth() > maxBitInt))
    return passIndirectly(facts.getAlign(type), !facts.isObject(type),
                          addrSpace);
  return passAsIs(type);
}

//===----------------------------------------------------------------------===//
// SPIR-V
//===----------------------------------------------------------------------===//

FunctionClassification GPUClassifier::classifyForSPIRV(FuncType type,
                                                       bool isKernel) const {
  constexpr unsigned maxBitInt = 64;
  Type result = type.getReturnType();
  FunctionClassification function;
  function.result = passByDefault(
      result, maxBitInt, facts.isObject(result) ? plainSpace : spirvPrivate);
  for (Type input : type.getInputs()) {
    Type first = facts.getTransparentMember(input);
    Type passed = first ? first : input;
    ArgClassification arg = passByDefault(passed, maxBitInt, spirvPrivate);
    if (Type wire =
            isKernel ? movePointer(passed, plainSpace, spirvGlobal) : passed;
        wire != input && arg.kind != ArgKind::Indirect)
      arg.coercedType = wire;
    // The host copies a kernel's arguments, whatever their class.
    arg.byVal |= isKernel && isDevice;
    function.args.push_back(arg);
  }
  return function;
}

//===----------------------------------------------------------------------===//
// AMDGPU
//===----------------------------------------------------------------------===//

GPUClassifier::Contents GPUClassifier::getMembers(RecordType record) {
  const RecordBody &body = record.getBody();
  Contents whole;
  if (body.padded && body.roles.empty() && !record.isUnion())
    whole.unknown = record;
  unsigned numFilled = 0;
  auto add = [&](Type field, bool isEmpty) {
    Contents part = getContents(field);
    // Each variant of a union counts, and each bit-field by its declared type.
    whole.registers = llvm::SaturatingAdd(whole.registers, part.registers);
    whole.unknown = whole.unknown ? whole.unknown : part.unknown;
    if (!isEmpty && !(part.isEmpty && !layout.getSize(field)))
      whole.single = numFilled++ ? Type() : part.single;
  };
  for (auto [index, member] : llvm::enumerate(body.members)) {
    if (auto unit = mlir::cast_or_null<BitFieldType>(body.getBitFields(index)))
      for (auto field : unit.getFields().getAsRange<BitFieldDeclAttr>())
        add(field.getDeclaredType(), field.getUnnamed());
    else if (body.getRole(index) != MemberRole::Pad)
      add(member, body.getRole(index) == MemberRole::Empty);
  }
  bool isFlexible = facts.hasFlexibleArray(record);
  whole.isEmpty = !numFilled && !isFlexible;
  if (isFlexible ||
      (whole.single && layout.getSize(whole.single) != layout.getSize(record)))
    whole.single = {};
  return whole;
}

GPUClassifier::Contents GPUClassifier::getContents(Type type) {
  if (auto found = known.find(type); found != known.end())
    return found->second;
  Contents contents;
  contents.registers = llvm::divideCeil(layout.getSize(type), registerSize);
  if (auto record = mlir::dyn_cast<RecordType>(type)) {
    contents = getMembers(record);
  } else if (auto array = mlir::dyn_cast<ArrayType>(type)) {
    Contents element = getContents(array.getElementType());
    contents.isEmpty = element.isEmpty || !array.getSize();
    contents.single = array.getSize() == 1 ? element.single : Type();
    contents.unknown = element.unknown;
  } else if (!isAggregate(type)) {
    contents.single = type;
  }
  // Only lanes of 16 bits share a register.
  if (auto vector = mlir::dyn_cast<VectorType>(type)) {
    uint64_t lane = layout.getSize(vector.getElementType());
    contents.registers =
        lane == 2 ? llvm::divideCeil(vector.getSize(), 2)
                  : llvm::divideCeil(lane, registerSize) * vector.getSize();
  }
  return known[type] = contents;
}

/// Returns a struct of the members that \p type has in LLVM, as they are
/// stored.
Type GPUClassifier::getFlattened(Type type) const {
  llvm::SmallVector<Type> members;
  RecordBody flat;
  auto record = mlir::dyn_cast<RecordType>(type);
  if (auto complex = mlir::dyn_cast<ComplexType>(type))
    members.assign(2, complex.getElementType());
  else if (!record)
    return type;
  else if (record.isUnion())
    members = {layout.getUnionStorage(record), record.getBody().padding};
  else
    members.assign(record.getMembers());
  flat.packed = record && record.getBody().packed;

  llvm::erase_if(members, [&](Type member) {
    return !member || (!layout.getSize(member) &&
                       (flat.packed || layout.getAlign(member) == 1));
  });
  for (Type &member : members) {
    auto integer = mlir::dyn_cast<IntType>(member);
    uint64_t bits = 8 * layout.getSize(member);
    if (getIntegerWidth(member) && getIntegerWidth(member) != bits &&
        bits <= IntType::maxWidth)
      member = IntType::get(type.getContext(), bits, isSigned(member),
                            integer && integer.isBitInt());
  }
  if (record && !record.isUnion() && record.getBody().bitFields.empty() &&
      record.getMembers() == llvm::ArrayRef(members))
    return type;
  flat.members = members;
  return StructType::get(type.getContext(), flat);
}

/// Returns the one or two registers that an aggregate fits in, or null.
Type GPUClassifier::getPacked(Type type) const {
  uint64_t size = layout.getSize(type);
  Type word = IntType::get(type.getContext(), size <= 2 ? 16 : 32, false);
  if (size <= registerSize)
    return word;
  return size <= 2 * registerSize ? ArrayType::get(word, 2) : Type();
}

ArgClassification GPUClassifier::passAliased(Type type,
                                             unsigned addrSpace) const {
  ArgClassification info =
      passIndirectly(facts.getAlign(type), /*byVal=*/true, addrSpace);
  info.kind = ArgKind::IndirectAliased;
  return info;
}

ArgClassification GPUClassifier::classifyResult(Type type) {
  if (facts.isObject(type))
    return passByDefault(type, 128, AMDGPUAS::FLAT_ADDRESS);
  auto record = mlir::dyn_cast<RecordType>(type);
  if (isAggregate(type) && !(record && facts.hasFlexibleArray(record))) {
    Contents contents = getContents(type);
    if (contents.isEmpty)
      return {ArgKind::Ignore, {}, {}};
    if (Type wire = contents.single ? contents.single : getPacked(type))
      return passAs(wire);
    if (contents.registers <= numRegisters)
      return {};
  }
  return passByDefault(type, 128, AMDGPUAS::PRIVATE_ADDRESS);
}

ArgClassification GPUClassifier::classifyArgument(Type type, uint64_t &free) {
  if (Type first = facts.getTransparentMember(type)) {
    ArgClassification info = classifyArgument(first, free);
    info.coercedType = info.coercedType ? info.coercedType : first;
    return info;
  }
  auto take = [&](uint64_t count) { free -= std::min(free, count); };
  auto record = mlir::dyn_cast<RecordType>(type);
  Contents contents = getContents(type);
  if (!isAggregate(type) || facts.isObject(type) ||
      (record && facts.hasFlexibleArray(record))) {
    ArgClassification info =
        passByDefault(type, 128, AMDGPUAS::PRIVATE_ADDRESS);
    take(info.kind == ArgKind::Indirect ? 0 : contents.registers);
    return info;
  }
  if (contents.isEmpty)
    return {ArgKind::Ignore, {}, {}};
  // Clang counts no register for this one.
  if (contents.single)
    return passAs(contents.single);
  if (Type packed = getPacked(type)) {
    take(llvm::divideCeil(layout.getSize(type), registerSize));
    return passAs(packed);
  }
  if (!free || contents.registers > free)
    return passAliased(type, AMDGPUAS::PRIVATE_ADDRESS);
  take(contents.registers);
  return passAs(getFlattened(type));
}

ArgClassification GPUClassifier::classifyKernelArgument(Type type) {
  Type first = facts.getTransparentMember(type);
  Type single = getContents(first ? first : type).single;
  if (!single || mlir::isa<ArrayType>(type))
    return passAliased(type, AMDGPUAS::CONSTANT_ADDRESS);
  if (isHIP)
    single =
        movePointer(single, AMDGPUAS::FLAT_ADDRESS, AMDGPUAS::GLOBAL_ADDRESS);
  return passAs(single, /*canFlatten=*/false);
}

llvm::FailureOr<FunctionClassification>
GPUClassifier::classifyForAMDGPU(FuncType type, unsigned numNamed,
                                 bool isKernel, ErrorEmitter emitError) {
  for (Type part :
       llvm::concat<const Type>(type.getResults(), type.getInputs()))
    if (Type unknown = getContents(part).unknown)
      return emitError() << "cannot classify " << unknown
                         << " for AMDGPU: its members need roles, to say which "
                            "are 'pad'";
  FunctionClassification function = {classifyResult(type.getReturnType()), {}};
  uint64_t free = numRegisters;
  for (auto [index, input] : llvm::enumerate(type.getInputs()))
    function.args.push_back(isKernel           ? classifyKernelArgument(input)
                            : index < numNamed ? classifyArgument(input, free)
                                               : ArgClassification());
  return function;
}
