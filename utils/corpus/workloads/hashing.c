// Hashes slices of a file, short and long, with each kind of xxHash.

#include "workload.h"
#include <xxhash.h>

int main(int Argc, char **Argv) {
  Bytes Text = readFile(Argv[2]);
  uint64_t Hash = 0;
  for (int Rounds = atoi(Argv[1]); Rounds--;) {
    for (size_t Size = 1; Size < Text.Size / 256; Size += Size / 16 + 1) {
      const unsigned char *Slice = Text.Data + Hash % 4096;
      Hash += XXH32(Slice, Size, Hash) + XXH64(Slice, Size, Hash) +
              XXH3_128bits_withSeed(Slice, Size, Hash).high64;
    }
  }
  printf("%016llx\n", (unsigned long long)Hash);
}
