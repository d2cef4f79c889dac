// Decodes images with stb_image.

#include "workload.h"
#include <stb/stb_image.h>

int main(int Argc, char **Argv) {
  for (int I = 2; I != Argc; ++I) {
    Bytes File = readFile(Argv[I]);
    int Width, Height, Channels;
    stbi_uc *Pixels = NULL;
    for (int Rounds = atoi(Argv[1]); Rounds--;) {
      stbi_image_free(Pixels);
      Pixels = stbi_load_from_memory(File.Data, File.Size, &Width, &Height,
                                     &Channels, 0);
      require(Pixels != NULL, Argv[I]);
    }
    printf("%dx%dx%d %08x\n", Width, Height, Channels,
           digest(Pixels, Width * Height * Channels));
  }
}
