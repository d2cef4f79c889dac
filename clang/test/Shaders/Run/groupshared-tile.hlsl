// RUN: %check-shader %s
// expect: 12 24 2 6
// A two-dimensional groupshared tile of vectors, with fixed and run-time indices.
groupshared int2 Tile[2][3];
[[vk::binding(0, 0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1, 0)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
  for (int y = 0; y < In[2]; y++)
    for (int x = 0; x < In[3]; x++)
      Tile[y][x] = int2(10 * y + x, 2 * (10 * y + x));
  Out[0] = Tile[In[1]][In[2]].x;
  Out[1] = Tile[1][2].y;
  Out[2] = Tile[0][In[1]].y;
  int2 c = Tile[In[0]][2];
  Out[3] = c.x + c.y;
}
