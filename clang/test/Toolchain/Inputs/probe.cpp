// Preloaded into a tool, this reports from its destructor what the tool's
// allocator leaves in freed memory.

#include <cstdio>
#include <cstdlib>
#include <cstring>

constexpr size_t Size = 200;

static void report(const char *Name, void *Block, void (*Release)(void *)) {
  std::memset(Block, 1, Size);
  Release(Block);
  unsigned Left = static_cast<volatile unsigned char *>(Block)[Size / 2];
  std::fprintf(stderr, "destructor: %s leaves %u\n", Name, Left);
}

[[gnu::destructor]] static void probe() {
  report("free", std::malloc(Size), std::free);
  report("delete", operator new(Size), operator delete);
  report("sized delete", operator new(Size),
         [](void *Block) { operator delete(Block, Size); });
}
