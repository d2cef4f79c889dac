// Stands in for a header that libdecnumber's configure script writes.

#include <stdint.h>
