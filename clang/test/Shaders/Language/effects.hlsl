// What only Direct3D's effect framework reads is left out.
// RUN: %check-shader %s
RWStructuredBuffer<uint> Out < string UIName = "Result"; int Order = 1; >;
cbuffer Settings {
  uint First;
  uint Second < float UIMax = 3; >;
};
SamplerState Smooth { Filter = MIN_MAG_MIP_LINEAR; };
sampler Old = sampler_state { AddressU = Wrap; };

template <typename T = uint> struct Box { T value; };

[numthreads(1, 1, 1)]
void main() {
  Box<> box = {Second + 4};
  Out[0] = box.value; // expect: 5
}

technique11 Main {
  pass First { SetComputeShader(CompileShader(cs_5_0, main())); }
}
