//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Fits mimalloc to this program.
//
//===----------------------------------------------------------------------===//

#include <cstdlib>
#include <cstring>
#include <mimalloc.h>
#include <new>

/// Puts the heap on huge pages, which saves nine page faults in ten. The
/// priority makes this run before the first allocation.
[[gnu::constructor(101)]] static void configureAllocator() {
  mi_option_enable(mi_option_large_os_pages);
  // Or else each further thread starts on small ones.
  mi_option_set(mi_option_eager_commit_delay, 0);
}

/// LLVM asks for its slabs and tables with an alignment, mostly one that every
/// block has. mimalloc would pad a large one, which takes its size from a power
/// of two into the next class, and on huge pages that is memory in use.
static void *allocate(size_t Size, std::align_val_t Alignment) {
  auto Bytes = static_cast<size_t>(Alignment);
  return Bytes <= alignof(max_align_t) && Bytes <= Size
             ? mi_new(Size)
             : mi_new_aligned(Size, Bytes);
}
void *operator new(size_t Size, std::align_val_t Alignment) {
  return allocate(Size, Alignment);
}
void *operator new(size_t Size, std::align_val_t Alignment,
                   const std::nothrow_t &) noexcept {
  return allocate(Size, Alignment);
}

/// Freed memory is filled with the byte in MALLOC_PERTURB_, as glibc does for
/// the other programs. The tests set it, and mimalloc has no such option.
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
