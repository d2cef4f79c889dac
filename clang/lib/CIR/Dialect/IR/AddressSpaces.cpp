//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The text of address spaces, and where each target keeps those of a language.
//
//===----------------------------------------------------------------------===//

#include "clang/CIR/Dialect/IR/AddressSpaces.h"
#include "llvm/TargetParser/Triple.h"

using namespace cir;

/// A processor that has one address space keeps them all in 0.
static constexpr struct {
  llvm::StringLiteral name;
  unsigned amdgpu, nvptx, spirv;
} languageSpaces[] = {{"default", 0, 0, 0},
                      {"offload_private", 5, 0, 0},
                      {"offload_local", 3, 3, 3},
                      {"offload_global", 1, 1, 1},
                      {"offload_constant", 4, 4, 2},
                      {"offload_generic", 0, 0, 4},
                      {"offload_global_device", 1, 1, 5},
                      {"offload_global_host", 1, 1, 6}};

bool cir::isAddressSpace(uint64_t space) {
  return space < firstLanguageSpace + std::size(languageSpaces);
}

unsigned cir::getTargetAddressSpace(unsigned space,
                                    const llvm::Triple &triple) {
  if (space < firstLanguageSpace)
    return space;
  const auto &row = languageSpaces[space - firstLanguageSpace];
  if (triple.isAMDGPU())
    return row.amdgpu;
  if (triple.isNVPTX())
    return row.nvptx;
  return triple.isSPIROrSPIRV() ? row.spirv : 0;
}

static mlir::ParseResult parseTargetSpace(mlir::AsmParser &parser,
                                          unsigned &space) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  if (parser.parseInteger(space))
    return parser.emitError(loc, "expected target address space value");
  if (space >= firstLanguageSpace)
    return parser.emitError(loc, "an address space must fit in 24 bits");
  return mlir::success();
}

static mlir::ParseResult parseLanguageSpace(mlir::AsmParser &parser,
                                            unsigned &space) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  llvm::StringRef word;
  if (failed(parser.parseOptionalKeyword(&word)))
    return parser.emitError(loc,
                            "expected keyword for language address space kind");
  auto names = llvm::map_to_vector(
      languageSpaces,
      [](const auto &row) -> llvm::StringRef { return row.name; });
  const llvm::StringRef *found = llvm::find(names, word);
  if (found == names.end())
    return parser.emitError(loc) << "expected one of [" << names
                                 << "] for language address space kind";
  space = firstLanguageSpace + (found - names.begin());
  return mlir::success();
}

mlir::OptionalParseResult
cir::parseOptionalAddressSpace(mlir::AsmParser &parser, unsigned &space) {
  llvm::StringRef word;
  if (failed(parser.parseOptionalKeyword(
          &word, {"target_address_space", "lang_address_space"})))
    return std::nullopt;
  llvm::SMLoc loc = parser.getCurrentLocation();
  if (parser.parseLParen())
    return parser.emitError(loc) << "expected '(' after '" << word << "'";
  auto *parse =
      word.starts_with("lang") ? parseLanguageSpace : parseTargetSpace;
  return mlir::failure(parse(parser, space) || parser.parseRParen());
}

void cir::printAddressSpace(mlir::AsmPrinter &printer, unsigned space) {
  if (space < firstLanguageSpace)
    printer << "target_address_space(" << space << ')';
  else
    printer << "lang_address_space("
            << languageSpaces[space - firstLanguageSpace].name << ')';
}
