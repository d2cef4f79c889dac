// What the tests that trace rays through the scene of run-shader share.

[[vk::binding(0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1)]] RaytracingAccelerationStructure Scene;

RayDesc alongZ(float x, float y) {
  RayDesc ray = {float3(x, y, -1), 0.25, float3(0, 0, 1), 100};
  return ray;
}

// Meets the triangle at distance 3, where its weights are 1/4 and 1/2.
RayDesc toTriangle() { return alongZ(1, 2); }
// Is in the box from distance 5 to 7. In the box's own space x is 1/4, y is 3/4.
RayDesc toBox() { return alongZ(8.5, 1.5); }
RayDesc toNothing() { return alongZ(6, 1); }

static uint written = 0;
void put(float value) { Out[written++] = value; }
void put(float2 values) { put(values.x), put(values.y); }
void put(float3 values) { put(values.xy), put(values.z); }
void put(float4 values) { put(values.xy), put(values.zw); }
