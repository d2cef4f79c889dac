// Runs a script in Duktape, and prints its value.

#include "duktape.h"
#include "workload.h"

int main(int Argc, char **Argv) {
  Bytes Script = readFile(Argv[2]);
  for (int Rounds = atoi(Argv[1]); Rounds--;) {
    duk_context *Context = duk_create_heap_default();
    int Failed = duk_peval_lstring(Context, (char *)Script.Data, Script.Size);
    require(!Failed, duk_safe_to_string(Context, -1));
    puts(duk_safe_to_string(Context, -1));
    duk_destroy_heap(Context);
  }
}
