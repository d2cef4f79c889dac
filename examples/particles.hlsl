// Moves two particles for a few steps. run-shader fills word i of In with i.
// expect: 2.0 3.0 18.0 3.0
struct Particle {
  float2 position;
  float2 velocity;
  void advance(float time) { position += velocity * time; }
};

[[vk::binding(0)]] RWStructuredBuffer<float2> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

[numthreads(1, 1, 1)]
void main() {
  Particle particles[2] = {{0, 1, 1, 1}, {10, 5, 4, -1}};
  for (uint step = 0; step < In[4]; ++step)
    particles[step % 2].advance(1);
  Out[0] = particles[0].position;
  Out[1] = particles[1].position;
}
