// All of GoogleTest and GoogleMock, as one large file.

#include "src/gmock-all.cc"
#include "src/gtest-all.cc"
