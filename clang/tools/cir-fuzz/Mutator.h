//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes new CIR text from samples, by small changes that often leave it valid.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_CLANG_TOOLS_CIR_FUZZ_MUTATOR_H
#define STRUT_CLANG_TOOLS_CIR_FUZZ_MUTATOR_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <random>
#include <string>
#include <vector>

namespace cir {

class Mutator {
public:
  /// Adds the modules in \p file, which `// -----` separates. The text must
  /// outlive the mutator.
  void addSamples(llvm::StringRef file);

  /// Returns a text that depends only on the samples and on \p seed.
  std::string generate(uint64_t seed);

private:
  using Line = std::vector<llvm::StringRef>;
  using Sample = std::vector<Line>;

  template <typename Range> auto &pick(Range &range) {
    return range[random() % std::size(range)];
  }
  llvm::StringRef pickAlike(llvm::StringRef token, const Sample &sample);
  void mutate(Sample &sample);
  void retype(Sample &sample);

  std::vector<Sample> samples;
  /// The distinct tokens of all samples, by their sort.
  llvm::StringMap<std::vector<llvm::StringRef>> vocabulary;
  llvm::StringSet<> known;
  std::mt19937_64 random;
};

} // namespace cir

#endif // STRUT_CLANG_TOOLS_CIR_FUZZ_MUTATOR_H
