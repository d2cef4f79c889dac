//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Emits the failing side of a check. The layout of a description, and the names
// of the entry points, are those of compiler-rt's UBSan library.
//
//===----------------------------------------------------------------------===//

#include "CheckReport.h"
#include "Expr/Calls.h"
#include "clang/AST/Mangle.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace clang::CIRGen;
using mlir::TypedAttr;

//===----------------------------------------------------------------------===//
// Descriptions
//===----------------------------------------------------------------------===//

CheckData::CheckData(ModuleGen &module)
    : module(module), mangler(module.ast.createMangleContext()) {}
CheckData::~CheckData() = default;

mlir::Type CheckData::getAddressType() const {
  return module.types.get(module.ast.VoidPtrTy);
}

TypedAttr CheckData::getRecord(ArrayRef<mlir::Attribute> members) {
  auto types = llvm::map_to_vector(members, [](mlir::Attribute member) {
    return cast<TypedAttr>(member).getType();
  });
  return cir::ConstRecordAttr::get(
      cir::StructType::get(module.context, cir::RecordBody{types, {}}),
      module.attrs.getArrayAttr(members));
}

TypedAttr CheckData::getBytes(StringRef text) {
  auto type =
      cir::ArrayType::get(module.types.getInt(8, false), text.size() + 1);
  return cir::ConstArrayAttr::get(type, module.attrs.getStringAttr(text));
}

TypedAttr CheckData::addGlobal(TypedAttr value, bool isConstant) {
  Symbol symbol = module.literals.addConstant(
      value, module.getAlign(module.ast.VoidPtrTy), ".check");
  cast<cir::GlobalOp>(symbol.op).setConstant(isConstant);
  module.addLLVMAttr(symbol.op, "no_sanitize_address");
  if (module.lang.Sanitize.has(SanitizerKind::HWAddress))
    module.addLLVMAttr(symbol.op, "no_sanitize_hwaddress");
  return cir::GlobalViewAttr::get(getAddressType(), symbol.name,
                                  module.attrs.getArrayAttr({}), 0);
}

/// Drops \p count components from the front of \p path, or for a negative
/// number keeps that many at the end. The file's own name always stays.
static StringRef stripComponents(StringRef path, int count) {
  SmallVector<StringRef> parts(llvm::sys::path::begin(path),
                               llvm::sys::path::end(path));
  int size = parts.size();
  if (!count || !size)
    return path;
  int first = std::clamp(count < 0 ? size + count : count, 0, size - 1);
  return path.drop_front(parts[first].data() - path.data());
}

TypedAttr CheckData::getPosition(SourceLocation loc) {
  PresumedLoc position = module.ast.getSourceManager().getPresumedLoc(loc);
  mlir::Type number = module.types.getInt(32, false);
  if (position.isInvalid())
    return getRecord({cir::getZeroAttr(getAddressType()),
                      cir::getZeroAttr(number), cir::getZeroAttr(number)});
  TypedAttr &file = files[position.getFilename()];
  if (!file)
    file = addGlobal(
        getBytes(stripComponents(position.getFilename(),
                                 module.opts.EmitCheckPathComponentsToStrip)),
        /*isConstant=*/true);
  return getRecord({file, cir::getIntAttr(number, position.getLine()),
                    cir::getIntAttr(number, position.getColumn())});
}

TypedAttr CheckData::getDescriptor(QualType type) {
  TypedAttr &descriptor = descriptors[type];
  if (descriptor)
    return descriptor;
  SmallString<32> name;
  module.diags.ConvertArgToString(
      DiagnosticsEngine::ak_qualtype,
      reinterpret_cast<intptr_t>(type.getAsOpaquePtr()), "", "", {}, name, {});

  enum : uint16_t { Integer, Float, BitInt, Unknown = 0xffff } kind = Unknown;
  uint64_t info = 0;
  if (type->isIntegerType()) {
    kind = Integer;
    info = llvm::Log2_64(module.ast.getTypeSize(type)) << 1 |
           type->isSignedIntegerType();
  } else if (type->isFloatingType()) {
    kind = Float;
    info = module.ast.getTypeSize(type);
  }
  // The library finds the sign bit by a width that follows the name.
  if (type->isBitIntType() && type->isSignedIntegerType()) {
    kind = BitInt;
    char width[5] = {};
    llvm::support::endian::write32(width + 1, module.ast.getIntWidth(type),
                                   module.target.isBigEndian()
                                       ? llvm::endianness::big
                                       : llvm::endianness::little);
    name.append(std::begin(width), std::end(width));
  }
  mlir::Type half = module.types.getInt(16, false);
  return descriptor =
             addGlobal(getRecord({cir::getIntAttr(half, kind),
                                  cir::getIntAttr(half, info), getBytes(name)}),
                       /*isConstant=*/true);
}

uint32_t CheckData::getHash(QualType type) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  // A pointer that allows exceptions may lead to a function that does not.
  if (module.lang.CPlusPlus && type->isFunctionProtoType())
    type = module.ast.getFunctionTypeWithExceptionSpec(type, EST_None);
  mangler->mangleCanonicalTypeName(type, stream);
  return llvm::xxh3_64bits(name);
}

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

/// Runs \p respond if \p condition holds, which it is not expected to.
static void emitIfFailed(FunctionGen &f, Value condition,
                         llvm::function_ref<void()> respond) {
  mlir::Builder &attrs = f.module.attrs;
  f.builder.createIf(condition, respond);
  f.module.addMetadata(&f.builder.getBlock()->back(), "prof",
                       f.module.getNode({attrs.getStringAttr("branch_weights"),
                                         attrs.getI32IntegerAttr(1),
                                         attrs.getI32IntegerAttr(1 << 20)}));
}

void CIRGen::emitTrapIf(FunctionGen &f, Value condition, const Handler &handler,
                        bool mayMerge) {
  Builder &b = f.builder;
  emitIfFailed(f, condition, [&] {
    auto trap = b.createIntrinsic("ubsantrap", {},
                                  b.getInt(b.byteType, handler.trapCode));
    if (!mayMerge)
      f.module.addLLVMAttr(trap, "nomerge");
    if (StringRef name = f.module.opts.TrapFuncName; !name.empty())
      f.module.addLLVMAttr(trap, "trap-func-name", b.getStringAttr(name));
    b.make<cir::UnreachableOp>();
  });
}

Check::Check(FunctionGen &f, const Handler &handler, SourceLocation loc)
    : f(f), handler(handler), data({loc}) {}

Check &Check::failsIf(SanitizerMask kind, Value condition) {
  const CodeGenOptions &opts = f.module.opts;
  Value &failure = failures[opts.SanitizeTrap.has(kind)      ? Trap
                            : opts.SanitizeRecover.has(kind) ? Recover
                                                             : Abort];
  failure = failure ? f.builder.createBinary<cir::OrOp>(failure, condition)
                    : condition;
  mayMerge &= f.module.optimizes() && opts.SanitizeMergeHandlers.has(kind);
  return *this;
}

Check &Check::position(SourceLocation loc) {
  data.emplace_back(loc);
  return *this;
}

Check &Check::type(QualType type) {
  data.emplace_back(type);
  return *this;
}

Check &Check::number(unsigned width, uint64_t value) {
  data.emplace_back(
      TypedAttr(cir::getIntAttr(f.module.types.getInt(width, false), value)));
  return *this;
}

Check &Check::address(Symbol symbol) {
  data.emplace_back(TypedAttr(cir::GlobalViewAttr::get(
      f.builder.voidPtrType, symbol.name, mlir::ArrayAttr(), 0)));
  return *this;
}

/// The library takes the bits of a value if a pointer can hold them, and
/// otherwise its address.
Value Check::toHandle(Value operand) {
  Builder &b = f.builder;
  auto handle = cast<cir::IntType>(f.getType(f.ast.getUIntPtrType()));
  mlir::Type type = operand.getType();
  if (isa<cir::PointerType>(type))
    return b.createCast(cir::CastKind::ptr_to_int, operand, handle);
  const llvm::fltSemantics *format = cir::getFloatSemantics(type);
  unsigned width = format ? llvm::APFloat::getSizeInBits(*format)
                          : cast<cir::IntType>(type).getWidth();
  if (width > handle.getWidth()) {
    Address slot = f.createTemporary(type, llvm::Align(16));
    b.createStore(operand, slot);
    return toHandle(slot.pointer);
  }
  mlir::Type bits = f.module.types.getInt(width, false);
  return b.createIntCast(format ? b.createBitcast(operand, bits)
                                : b.createIntCast(operand, bits),
                         handle);
}

void Check::report(Response response, ArrayRef<Value> operands) {
  const CodeGenOptions &opts = f.module.opts;
  std::string name = "__ubsan_handle_" + handler.name.str();
  SmallVector<Argument, 4> args;
  if (opts.SanitizeMinimalRuntime) {
    name += "_minimal";
  } else {
    name += handler.isRevised ? "_v1" : "";
    CheckData &shared = f.module.getCheckData();
    SmallVector<mlir::Attribute> members;
    for (const auto &item : data) {
      if (const auto *loc = std::get_if<SourceLocation>(&item))
        members.push_back(shared.getPosition(*loc));
      else if (const auto *type = std::get_if<QualType>(&item))
        members.push_back(shared.getDescriptor(*type));
      else
        members.push_back(std::get<TypedAttr>(item));
    }
    // The library writes to a description, so as to report each place once.
    args.push_back({f.builder.getConstant(shared.addGlobal(
                        shared.getRecord(members), /*isConstant=*/false)),
                    f.ast.VoidPtrTy});
    for (Value operand : operands)
      args.push_back({toHandle(operand), f.ast.getUIntPtrType()});
  }
  if (response == Abort && handler.returns)
    name += "_abort";

  emitRuntimeCall(f, name, f.ast.VoidTy, args,
                  /*isNothrow=*/f.module.lang.CPlusPlus);
  mlir::Operation *call = &f.builder.getBlock()->back();
  // The value that failed a check may well be undefined.
  mlir::cast<cir::CallOp>(call).removeArgAttrsAttr();
  if (!mayMerge)
    f.module.addLLVMAttr(call, "nomerge");
  if ((response == Abort && !handler.mayAcquit) || !handler.returns)
    f.builder.make<cir::UnreachableOp>();
}

void Check::emit(ArrayRef<Value> operands) {
  if (failures[Trap])
    emitTrapIf(f, failures[Trap], handler, mayMerge);
  for (Response response : {Abort, Recover})
    if (failures[response])
      emitIfFailed(f, failures[response], [&] { report(response, operands); });
}
