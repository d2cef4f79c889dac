// Formats numbers and strings with stb_sprintf.

#include "workload.h"
#include <stb/stb_sprintf.h>

int main(int Argc, char **Argv) {
  uint32_t Hash = 1;
  for (int Round = atoi(Argv[1]); Round; --Round) {
    char Line[200];
    int Size = stbsp_snprintf(Line, sizeof(Line), "%-12s|%'lld|%#x|%.9g|%8.3f",
                              &"left aligned"[Hash % 12], 1LL * Hash * Round,
                              Hash, Hash / 7e11, 1e4 / Round);
    Hash += digest(Line, Size);
  }
  printf("%08x\n", Hash);
}
