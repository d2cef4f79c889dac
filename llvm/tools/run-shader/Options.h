//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The syntax that the options share.
//
//===----------------------------------------------------------------------===//

#ifndef STRUT_LLVM_TOOLS_RUN_SHADER_OPTIONS_H
#define STRUT_LLVM_TOOLS_RUN_SHADER_OPTIONS_H

#include "Job.h"
#include "llvm/Support/CommandLine.h"

namespace strut {

llvm::cl::OptionCategory &getCategory();

/// Returns an error about the argument \p Text of \p Option.
llvm::Error reject(const llvm::cl::Option &Option, llvm::StringRef Text,
                   const llvm::Twine &Why);

/// Returns an error if one of \p Options, which are for another kind of job,
/// was given.
llvm::Error
rejectAll(std::initializer_list<std::reference_wrapper<const llvm::cl::Option>>
              Options,
          const Job &J);

/// Whether \p Name, which is `binding` or `set:binding`, stands for \p B.
bool isNameOf(llvm::StringRef Name, const Binding &B);

/// Parses a list of counts. It is empty if one of them is malformed.
llvm::SmallVector<uint32_t, 3> parseCounts(llvm::StringRef List);

/// Stores a list of numbers at the start of \p Words. Without a \p Kind, those
/// that are written as floats are floats. Returns false if they do not fit.
/// With \p Addresses, `address` takes two words, and their place is added
/// there.
bool parseWords(llvm::StringRef List, std::optional<Number> Kind,
                llvm::MutableArrayRef<uint32_t> Words,
                std::vector<uint32_t *> *Addresses = nullptr);

} // namespace strut

#endif // STRUT_LLVM_TOOLS_RUN_SHADER_OPTIONS_H
