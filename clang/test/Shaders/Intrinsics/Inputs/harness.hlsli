// put() appends to the output. opaque() hides a value from constant folding, so
// that the device computes the intrinsic.
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
static uint Next = 0;

void put(uint x) { Out[Next++] = x; }
void put(int x) { put((uint)x); }
void put(bool x) { put((uint)x); }
void put(float x) { put(asuint(x)); }
void put(half x) { put((float)x); }
void put(double x) { put((float)x); }
void put(uint64_t x) { put((uint)x); put((uint)(x >> 32)); }
void put(int64_t x) { put((uint64_t)x); }
#ifdef __HLSL_ENABLE_16_BIT
void put(int16_t x) { put((int)x); }
void put(uint16_t x) { put((uint)x); }
#endif
template <typename T, int N> void put(vector<T, N> v) {
  for (int i = 0; i < N; ++i)
    put(v[i]);
}
template <typename T, int R, int C> void put(matrix<T, R, C> m) {
  for (int i = 0; i < R; ++i)
    for (int j = 0; j < C; ++j)
      put((T)m[i][j]);
}

template <typename T> T opaque(T x) {
  T zero = (T)0;
  if (In[1] == 1)
    return x;
  return zero;
}
