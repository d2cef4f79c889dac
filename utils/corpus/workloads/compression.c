// Deflates a file with zlib, and inflates it again.

#include "workload.h"
#include "zlib.h"
#include <string.h>

int main(int Argc, char **Argv) {
  Bytes Text = readFile(Argv[2]);
  uLongf PackedSize = compressBound(Text.Size), Size = Text.Size;
  Bytef *Packed = malloc(PackedSize), *Unpacked = malloc(Size);
  require(compress(Packed, &PackedSize, Text.Data, Size) == Z_OK, "deflate");
  for (int Rounds = atoi(Argv[1]); Rounds--;)
    require(uncompress(Unpacked, &Size, Packed, PackedSize) == Z_OK, "inflate");
  require(memcmp(Unpacked, Text.Data, Text.Size) == 0, "round trip");
  printf("%lu bytes, crc %08lx\n", PackedSize, crc32(0, Packed, PackedSize));
}
