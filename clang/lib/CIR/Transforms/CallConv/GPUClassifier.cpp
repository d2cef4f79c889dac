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
/// A wider `_BitInt` is passed in memory.
static constexpr unsigned amdgpuMaxBitInt = 128, spirvMaxBitInt = 64;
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

/// Returns whether \p type points into one of these address spaces of \p arch.
static bool pointsInto(Type type, llvm::StringRef arch,
                       llvm::ArrayRef<unsigned> spaces) {
  auto pointer = mlir::dyn_cast<PointerType>(type);
  return pointer && llvm::is_contained(
                        spaces, getTargetAddressSpace(pointer.getAddrSpace(),
                                                      llvm::Triple(arch)));
}

static Type movePointer(Type pointer, unsigned space) {
  return PointerType::get(mlir::cast<PointerType>(pointer).getPointee(), space);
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
  Type result = type.getReturnType();
  FunctionClassification function;
  function.result =
      passByDefault(result, spirvMaxBitInt,
                    facts.isObject(result) ? plainSpace : spirvPrivate);
  for (Type input : type.getInputs()) {
    Type first = facts.getTransparentMember(input);
    Type passed = first ? first : input;
    ArgClassification arg = passByDefault(passed, spirvMaxBitInt, spirvPrivate);
    Type wire = isKernel && pointsInto(passed, "spirv64", plainSpace)
                    ? movePointer(passed, spirvGlobal)
                    : passed;
    if (wire != input && arg.kind != ArgKind::Indirect)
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
    whole.obstacle = "its members need roles, to say which are 'pad'";
  unsigned numFilled = 0;
  auto add = [&](Type field, bool isEmpty) {
    Contents part = getContents(field);
    // Each variant of a union counts, and each bit-field by its declared type.
    whole.registers = llvm::SaturatingAdd(whole.registers, part.registers);
    if (whole.obstacle.empty())
      whole.obstacle = part.obstacle;
    whole.hasHole |= part.hasHole && !record.isUnion();
    whole.losesData |= part.losesData;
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
  uint64_t filled = 0;
  if (!record.isUnion()) {
    for (Type member : body.members)
      filled += layout.getSize(member);
    whole.hasHole |= filled != layout.getSize(record);
  } else if (Type storage = layout.getUnionStorage(record)) {
    filled = layout.getSize(storage) +
             (body.padding ? layout.getSize(body.padding) : 0);
    whole.hasHole =
        getContents(storage).hasHole || filled != layout.getSize(record);
    whole.losesData |= whole.hasHole && numFilled > 1;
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
    contents.hasHole = element.hasHole;
    contents.losesData = element.losesData;
    contents.obstacle = element.obstacle;
  } else if (!isAggregate(type)) {
    contents.single = type;
    if (pointsInto(type, "amdgcn",
                   {AMDGPUAS::REGION_ADDRESS, AMDGPUAS::LOCAL_ADDRESS,
                    AMDGPUAS::PRIVATE_ADDRESS,
                    AMDGPUAS::CONSTANT_ADDRESS_32BIT}) &&
        layout.getSize(type) != registerSize) {
      contents.registers = 1;
      contents.obstacle = "it holds a pointer of 32 bits, for which "
                          "'dlti.dl_spec' has no entry";
    }
  }
  // Only lanes of 16 bits share a register.
  if (auto vector = mlir::dyn_cast<VectorType>(type)) {
    uint64_t lane = layout.getSize(vector.getElementType());
    contents.hasHole = lane * vector.getSize() < layout.getSize(vector);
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
    return passByDefault(type, amdgpuMaxBitInt, AMDGPUAS::FLAT_ADDRESS);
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
  return passByDefault(type, amdgpuMaxBitInt, AMDGPUAS::PRIVATE_ADDRESS);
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
        passByDefault(type, amdgpuMaxBitInt, AMDGPUAS::PRIVATE_ADDRESS);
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
  if (isHIP && pointsInto(single, "amdgcn", {AMDGPUAS::FLAT_ADDRESS}))
    single = movePointer(single, AMDGPUAS::GLOBAL_ADDRESS);
  return passAs(single, /*canFlatten=*/false);
}

llvm::FailureOr<FunctionClassification>
GPUClassifier::classifyForAMDGPU(FuncType type, unsigned numNamed,
                                 bool isKernel, ErrorEmitter emitError) {
  FunctionClassification function = {classifyResult(type.getReturnType()), {}};
  uint64_t free = numRegisters;
  for (auto [index, input] : llvm::enumerate(type.getInputs()))
    function.args.push_back(isKernel           ? classifyKernelArgument(input)
                            : index < numNamed ? classifyArgument(input, free)
                                               : ArgClassification());

  auto check = [&](Type value, const ArgClassification &info) {
    Contents contents = isAggregate(value) ? getContents(value) : Contents();
    if (contents.losesData && info.kind == ArgKind::Direct && !getPacked(value))
      contents.obstacle = "a union has data where this convention has a hole";
    if (!contents.obstacle.empty())
      emitError() << "cannot classify " << value
                  << " for AMDGPU: " << contents.obstacle;
    return contents.obstacle.empty();
  };
  if (!check(type.getReturnType(), function.result) ||
      !llvm::all_of_zip(type.getInputs(), function.args, check))
    return llvm::failure();
  return function;
}
