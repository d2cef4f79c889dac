//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Fills freed memory with the byte in MALLOC_PERTURB_, as glibc does for the
// other programs. The tests set it, and mimalloc has no such option.
//
//===----------------------------------------------------------------------===//

#include <cstdlib>
#include <cstring>
#include <mimalloc.h>
#include <new>

static int Poison = 0;

[[gnu::constructor(101)]] static void readPoison() {
  if (const char *Value = std::getenv("MALLOC_PERTURB_"))
    Poison = std::atoi(Value);
}

static void release(void *Block) {
  if (Poison && Block)
    std::memset(Block, Poison, mi_usable_size(Block));
  mi_free(Block);
}

// These take the place of mimalloc's own.
using std::align_val_t;
extern "C" void free(void *Block) noexcept { release(Block); }
void operator delete(void *Block) noexcept { release(Block); }
void operator delete(void *Block, size_t) noexcept { release(Block); }
void operator delete(void *Block, align_val_t) noexcept { release(Block); }
void operator delete(void *Block, size_t, align_val_t) noexcept {
  release(Block);
}
void operator delete[](void *Block) noexcept { release(Block); }
void operator delete[](void *Block, size_t) noexcept { release(Block); }
void operator delete[](void *Block, align_val_t) noexcept { release(Block); }
void operator delete[](void *Block, size_t, align_val_t) noexcept {
  release(Block);
}
