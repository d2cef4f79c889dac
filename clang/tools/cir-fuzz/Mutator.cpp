//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The mutations. A token here is a word, a string, or a whole type or
// attribute, and is replaced by one of the same sort.
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "llvm/ADT/StringExtras.h"

using namespace cir;
using llvm::StringRef;

static constexpr llvm::StringLiteral edgeNumbers[] = {"0",
                                                      "1",
                                                      "-1",
                                                      "2",
                                                      "3",
                                                      "7",
                                                      "63",
                                                      "65",
                                                      "128",
                                                      "4096",
                                                      "2147483648",
                                                      "4294967296",
                                                      "65536",
                                                      "9223372036854775807",
                                                      "18446744073709551615"};

static constexpr llvm::StringLiteral edgeTypes[] = {
    "!cir.int<u, 1>",
    "!cir.int<s, 7>",
    "!cir.int<s, 129, bitint>",
    "!cir.bool",
    "!cir.bf16",
    "!cir.ppc_fp128",
    "!cir.long_double<!cir.f80>",
    "!cir.void",
    "!cir.func<(...)>",
    "!cir.ptr<!cir.void, target_address_space(3)>",
    "!cir.array<!cir.bool x 0>",
    "!cir.array<!cir.double x 4611686018427387904>",
    "!cir.vector<3 x !cir.bool>",
    "!cir.vector<2 x !cir.float>",
    "!cir.vector<[2] x !cir.int<s, 32>>",
    "!cir.vector<2 x !cir.ptr<!cir.void>>",
    "!cir.complex<!cir.int<u, 3, bitint>>",
    "!cir.struct<{}>",
    "!cir.union<{}>",
    "!cir.struct<\"Unknown\" incomplete>",
    "i1",
    "f8E5M2",
    "index"};

static bool isWordPart(char c) {
  return llvm::isAlnum(c) || StringRef("_.$").contains(c);
}

static size_t getTokenLength(StringRef text) {
  if (text.front() == '"')
    return std::min(text.find('"', 1), text.size() - 1) + 1;
  if (!isWordPart(text.front()) && !StringRef("!#%^@").contains(text.front()))
    return 1;
  size_t end = std::min(text.find_if_not(isWordPart, 1), text.size());
  if (!StringRef("!#").contains(text.front()) ||
      !text.substr(end).starts_with("<"))
    return end;
  int depth = 0;
  do {
    depth += (text[end] == '<') - (text[end] == '>' && text[end - 1] != '-');
  } while (++end < text.size() && depth);
  return end;
}

static void tokenize(StringRef text, std::vector<StringRef> &tokens) {
  for (; !text.empty(); text = text.drop_front(tokens.back().size()))
    tokens.push_back(text.take_front(getTokenLength(text)));
}

static StringRef getSort(StringRef token) {
  return llvm::isDigit(token.front())   ? "number"
         : token.starts_with("cir.")    ? "op"
         : llvm::isAlpha(token.front()) ? "word"
         : token.size() == 1            ? "mark"
                                        : token.take_front();
}

void Mutator::addSamples(StringRef file) {
  for (StringRef module : llvm::split(file, "// -----")) {
    Sample sample;
    for (StringRef text : llvm::split(module, '\n')) {
      if (text.trim().empty() || text.ltrim().starts_with("//"))
        continue;
      tokenize(text.trim(), sample.emplace_back());
      for (StringRef token : sample.back())
        if (known.insert(token).second)
          vocabulary[getSort(token)].push_back(token);
    }
    if (!sample.empty())
      samples.push_back(std::move(sample));
  }
}

StringRef Mutator::pickAlike(StringRef token, const Sample &sample) {
  StringRef sort = getSort(token);
  if (sort == "number")
    return pick(edgeNumbers);
  // A name means something only in its own sample.
  if (StringRef("%^@").contains(sort) || random() % 2)
    for (int tries = 0; tries < 100; ++tries)
      if (StringRef other = pick(pick(sample)); getSort(other) == sort)
        return other;
  return vocabulary[sort].empty() ? token : pick(vocabulary[sort]);
}

void Mutator::mutate(Sample &sample) {
  size_t row = random() % sample.size();
  Line &line = sample[row];
  size_t column = random() % line.size();
  for (int tries = 0; tries < 3 && getSort(line[column]) == "mark"; ++tries)
    column = random() % line.size();
  StringRef token = line[column], other = pickAlike(token, sample);

  switch (random() % 10) {
  case 0:
    if (sample.size() > 1)
      sample.erase(sample.begin() + row);
    break;
  case 1:
    std::swap(line, sample[(row + 1 + random() % 4) % sample.size()]);
    break;
  case 2:
    sample.insert(sample.begin() + row,
                  Line(pick(random() % 2 ? sample : pick(samples))));
    break;
  case 3:
    line[column] = " ";
    break;
  case 4:
    line.insert(line.begin() + column, {other, " "});
    break;
  case 5:
    for (Line &any : sample)
      llvm::replace(any, token, other);
    break;
  case 6:
    llvm::replace(line, token, other);
    break;
  case 7:
    // Open a type or an attribute, and change a part of it.
    if (size_t open = token.find('<'); open < token.size() - 1) {
      Line parts = {token.take_front(open)};
      tokenize(token.substr(open), parts);
      StringRef &part = pick(parts);
      part = pickAlike(part, sample);
      line.insert(line.erase(line.begin() + column), parts.begin(),
                  parts.end());
      break;
    }
    [[fallthrough]];
  default:
    line[column] = other;
  }
}

/// Gives a whole sample another type in place of one. Its ops stay consistent
/// with each other, so this gets furthest.
void Mutator::retype(Sample &sample) {
  StringRef old = pickAlike("!type", sample), type = pick(edgeTypes);
  for (Line &line : sample) {
    if (line.front() != old)
      llvm::replace(line, old, type);
    else if (!old.starts_with("!cir."))
      line = {old, " = ", type};
  }
}

std::string Mutator::generate(uint64_t seed) {
  random.seed(seed);
  Sample sample = pick(samples);
  do
    random() % 4 ? mutate(sample) : retype(sample);
  while (random() % 4 == 0);
  std::string text;
  for (const Line &line : sample)
    text += llvm::join(line, "") + '\n';
  return text;
}
