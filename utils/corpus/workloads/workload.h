// What the workloads share. Each takes a number of rounds and then its inputs,
// and prints a digest of its results.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  unsigned char *Data;
  size_t Size;
} Bytes;

static inline void require(int Holds, const char *What) {
  if (!Holds) {
    fprintf(stderr, "failed: %s\n", What);
    exit(1);
  }
}

static inline Bytes readFile(const char *Path) {
  FILE *File = fopen(Path, "rb");
  require(File && fseek(File, 0, SEEK_END) == 0, Path);
  Bytes Contents = {.Size = ftell(File)};
  Contents.Data = malloc(Contents.Size);
  rewind(File);
  require(fread(Contents.Data, 1, Contents.Size, File) == Contents.Size, Path);
  fclose(File);
  return Contents;
}

static inline uint32_t digest(const void *Data, size_t Size) {
  uint32_t Hash = 0;
  for (size_t I = 0; I != Size; ++I)
    Hash = Hash * 31 + ((const unsigned char *)Data)[I];
  return Hash;
}
