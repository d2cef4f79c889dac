//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Parses the names of bindings, and lists of numbers.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace strut;

cl::OptionCategory &strut::getCategory() {
  static cl::OptionCategory Category("Options");
  return Category;
}

Error strut::reject(const cl::Option &Option, StringRef Text,
                    const Twine &Why) {
  return createStringError("-" + Option.ArgStr + "=" + Text + " " + Why);
}

Error strut::rejectAll(
    std::initializer_list<std::reference_wrapper<const cl::Option>> Options,
    const Job &J) {
  for (const cl::Option &Option : Options)
    if (Option.getNumOccurrences())
      return createStringError("-" + Option.ArgStr + " does not apply to a " +
                               (J.isMeshDraw() ? "draw of meshes"
                                : J.isDraw()   ? "draw"
                                : J.isTrace()  ? "trace"
                                               : "compute shader"));
  return Error::success();
}

bool strut::isNameOf(StringRef Name, const Binding &B) {
  return Name == utostr(B.Set) + ":" + utostr(B.Number) ||
         (B.Set == 0 && Name == utostr(B.Number));
}

SmallVector<uint32_t, 3> strut::parseCounts(StringRef List) {
  SmallVector<uint32_t, 3> Counts;
  for (StringRef Text : split(List, ','))
    if (!to_integer(Text, Counts.emplace_back(), 10))
      return {};
  if (Counts.size() != List.count(',') + 1)
    return {};
  return Counts;
}

static std::optional<uint32_t> parseWord(StringRef Text,
                                         std::optional<Number> Kind) {
  bool WantsInteger = Kind == Number::UInt || Kind == Number::SInt;
  int64_t Integer;
  if (!Kind && to_integer(Text, Integer))
    return Integer;
  if (WantsInteger && to_integer(Text, Integer) &&
      (isInt<32>(Integer) || isUInt<32>(Integer)))
    return Integer;
  float Real;
  if (!WantsInteger && !Text.empty() && to_float(Text, Real))
    return bit_cast<uint32_t>(Real);
  return std::nullopt;
}

bool strut::parseWords(StringRef List, std::optional<Number> Kind,
                       MutableArrayRef<uint32_t> Words,
                       std::vector<uint32_t *> *Addresses) {
  SmallVector<StringRef> Texts;
  List.split(Texts, ',');
  for (StringRef Text : Texts) {
    if (Addresses && Text == "address" && Words.size() >= 2) {
      Addresses->push_back(Words.data());
      Words = Words.drop_front(2);
      continue;
    }
    std::optional<uint32_t> Word = parseWord(Text, Kind);
    if (!Word || Words.empty())
      return false;
    // It may replace the address that an earlier option gave.
    if (Addresses)
      erase_if(*Addresses, [&](uint32_t *First) {
        return First == Words.data() || First + 1 == Words.data();
      });
    Words.consume_front() = *Word;
  }
  return true;
}
