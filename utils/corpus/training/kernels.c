// Gives the vectorisers, floating point and the vector back end some work,
// which the other training inputs hardly do. It is compiled and never run.

#include <emmintrin.h>
#include <math.h>
#include <stdint.h>

#define KERNELS(T, Wide)                                                       \
  void blend_##T(T *Out, const T *A, const T *B, int Size) {                   \
    for (int I = 0; I < Size; ++I)                                             \
      Out[I] = ((Wide)A[I] * 3 + B[I] + 2) / 4;                                \
  }                                                                            \
  Wide distance_##T(const T *A, const T *B, unsigned Size) {                   \
    Wide Sum = 0;                                                              \
    while (Size--)                                                             \
      Sum += A[Size] > B[Size] ? A[Size] - B[Size] : B[Size] - A[Size];        \
    return Sum;                                                                \
  }                                                                            \
  void shade_##T(T *Out, const T *In, int Width, int Height, float Gain) {     \
    for (int Y = 0; Y < Height; ++Y)                                           \
      for (int X = 0; X < Width; ++X, In += 3, Out += 4) {                     \
        for (int K = 0; K < 3; ++K) {                                          \
          float Value = In[K] * Gain + 0.5f;                                   \
          Out[K] = Value > 127 ? 127 : Value < 0 ? 0 : Value;                  \
        }                                                                      \
        Out[3] = X + Y;                                                        \
      }                                                                        \
  }                                                                            \
  void multiply_##T(T Out[restrict][4], T A[][4], T B[][4]) {                  \
    for (int I = 0; I < 16; ++I)                                               \
      for (int K = 0; K < 4; ++K)                                              \
        Out[I / 4][I % 4] += A[I / 4][K] * B[K][I % 4];                        \
  }

KERNELS(uint8_t, int)
KERNELS(int16_t, int)
KERNELS(uint32_t, uint64_t)
KERNELS(float, double)

typedef struct {
  double X, Y, SpeedX, SpeedY, Mass;
} Body;

Body attract(Body B, const Body *Others, int Count) {
  for (const Body *O = Others; O != Others + Count; ++O) {
    double X = O->X - B.X, Y = O->Y - B.Y, Length = sqrt(X * X + Y * Y);
    if (fabs(Length) < 1e-9)
      continue;
    B.SpeedX += X * O->Mass / pow(Length, 3);
    B.SpeedY += Y * O->Mass / floor(Length + 1);
  }
  return B;
}

void sharpen(__m128i *Row, int Size) {
  __m128i Zero = _mm_setzero_si128(), Weights = _mm_set1_epi32(0xffff0005);
  for (int I = 1; I < Size; ++I) {
    __m128i Here = _mm_loadu_si128(Row + I),
            Left = _mm_srli_si128(Row[I - 1], 1);
    __m128i Low = _mm_madd_epi16(_mm_unpacklo_epi8(Here, Zero), Weights);
    __m128i High = _mm_madd_epi16(_mm_unpackhi_epi8(Left, Zero), Weights);
    __m128i Both = _mm_srai_epi16(_mm_packs_epi32(Low, High), 2);
    Row[I] = _mm_shuffle_epi32(
        _mm_packus_epi16(Both, _mm_add_epi16(Both, Left)), 0x4e);
  }
}
