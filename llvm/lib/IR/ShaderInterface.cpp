//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Stores the descriptions of a shader as metadata: a tuple for each struct,
// list or optional, an i32 for each number, and a string for each name.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/ShaderInterface.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalObject.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace llvm::spirv;

template <typename T>
static constexpr bool IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;
template <typename T> using HasValue = decltype(std::declval<T>().has_value());
template <typename T> using HasSize = decltype(std::declval<T>().size());

template <typename T> static Metadata *write(LLVMContext &Context, T &Field) {
  if constexpr (IsNumber<T>) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Word(Field)));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return MDString::get(Context, Field);
  } else {
    SmallVector<Metadata *, 10> Parts;
    auto Add = [&](auto &...Part) {
      (Parts.push_back(write(Context, Part)), ...);
    };
    if constexpr (is_detected<HasValue, T>::value) {
      if (Field)
        Add(*Field);
    } else if constexpr (is_detected<HasSize, T>::value) {
      for_each(Field, Add);
    } else {
      Field.fields(Add);
    }
    return MDNode::get(Context, Parts);
  }
}

template <typename T> static bool isSound(const T &) { return true; }

static bool isSound(const DataType &Ty) {
  if (Ty.Kind == DataType::Struct)
    return none_of(Ty.Parts, std::mem_fn(&DataType::isOpaque));
  if (Ty.isScalar())
    return Ty.Parts.empty() && (Ty.Kind == DataType::Bool ||
                                is_contained({16U, 32U, 64U}, Ty.Count));
  if (Ty.Parts.size() != 1)
    return Ty.Parts.empty() &&
           is_contained({DataType::Sampler, DataType::AccelerationStructure,
                         DataType::RayQuery},
                        Ty.Kind);
  if (Ty.Kind == DataType::Array)
    return !Ty.Parts[0].isOpaque();
  if (Ty.isOpaque())
    return Ty.Kind <= DataType::SampledImage && Ty.Parts[0].isScalar();
  return Ty.Count >= 2 && Ty.Count <= 4 &&
         (Ty.Kind == DataType::Matrix ? Ty.Parts[0].Kind == DataType::Vector
                                      : Ty.Parts[0].isScalar());
}

static bool isSound(const ShaderVariable &Variable) {
  return Variable.Rule == Packing::None ||
         Variable.Type.Kind == DataType::Struct;
}

template <typename T> static bool read(const Metadata *Node, T &Field) {
  if constexpr (IsNumber<T>) {
    const auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Node);
    if (Number)
      Field = T(Number->getLimitedValue());
    return Number;
  } else if constexpr (std::is_same_v<T, std::string>) {
    const auto *Text = dyn_cast_or_null<MDString>(Node);
    if (Text)
      Field = Text->getString();
    return Text;
  } else {
    const auto *Tuple = dyn_cast_or_null<MDTuple>(Node);
    if (!Tuple || Tuple->isDistinct())
      return false;
    ArrayRef<MDOperand> Parts = Tuple->operands();
    bool IsRead = true;
    auto Take = [&](auto &...Part) {
      ((IsRead &= Parts.empty() || read(Parts.consume_front(), Part)), ...);
    };
    if constexpr (is_detected<HasValue, T>::value) {
      if (!Parts.empty())
        Take(Field.emplace());
    } else if constexpr (is_detected<HasSize, T>::value) {
      while (!Parts.empty())
        Take(Field.emplace_back());
    } else {
      Field.fields(Take);
    }
    return IsRead && Parts.empty() && isSound(Field);
  }
}

template <typename T>
MDNode *spirv::encode(LLVMContext &Context, const T &Described) {
  return cast<MDNode>(write(Context, const_cast<T &>(Described)));
}

template <typename T>
std::optional<T> spirv::decode(const GlobalObject &Object) {
  T Described;
  if (!read(Object.getMetadata(T::Key), Described))
    return std::nullopt;
  return Described;
}

#define INSTANTIATE(T)                                                         \
  template MDNode *spirv::encode(LLVMContext &, const T &);                    \
  template std::optional<T> spirv::decode(const GlobalObject &);
INSTANTIATE(ShaderVariable)
INSTANTIATE(DescriptorBinding)
INSTANTIATE(EntryPoint)
INSTANTIATE(Operation)
