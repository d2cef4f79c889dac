#include "pair.h"
#include <stdio.h>

#ifdef HAVE_NO_SUCH_FUNCTION
#error "the probe for a missing function succeeded"
#endif

int main(void) { printf("%g %d\n", length((struct Pair){3, 4}), LONG_SIZE); }
