// RUN: %check-shader %s -DREAL=float
// RUN: %check-shader %s -DREAL=half
// Powers, logarithms and trigonometry.
#include "Inputs/harness.hlsli"

[numthreads(1, 1, 1)]
void main() {
  REAL x = opaque((REAL)0.5);
  vector<REAL, 2> v = opaque(vector<REAL, 2>(0.25, 0.75));
  put(acos(x)); // expect: 1.0472
  put(acos(v)); // expect: 1.3181 0.72273
  put(asin(x)); // expect: 0.5236
  put(asin(v)); // expect: 0.25268 0.84806
  put(atan(x)); // expect: 0.46365
  put(atan(v)); // expect: 0.24498 0.6435
  put(cos(x)); // expect: 0.87758
  put(cos(v)); // expect: 0.96891 0.73169
  put(cosh(x)); // expect: 1.1276
  put(cosh(v)); // expect: 1.0314 1.2947
  put(degrees(x)); // expect: 28.648
  put(degrees(v)); // expect: 14.324 42.972
  put(exp(x)); // expect: 1.6487
  put(exp(v)); // expect: 1.284 2.117
  put(exp2(x)); // expect: 1.4142
  put(exp2(v)); // expect: 1.1892 1.6818
  put(log(x)); // expect: -0.69315
  put(log(v)); // expect: -1.3863 -0.28768
  put(log10(x)); // expect: -0.30103
  put(log10(v)); // expect: -0.60206 -0.12494
  put(log2(x)); // expect: -1.0
  put(log2(v)); // expect: -2.0 -0.41504
  put(radians(x)); // expect: 0.0087266
  put(radians(v)); // expect: 0.0043633 0.01309
  put(rcp(x)); // expect: 2.0
  put(rcp(v)); // expect: 4.0 1.3333
  put(rsqrt(x)); // expect: 1.4142
  put(rsqrt(v)); // expect: 2.0 1.1547
  put(sin(x)); // expect: 0.47943
  put(sin(v)); // expect: 0.2474 0.68164
  put(sinh(x)); // expect: 0.5211
  put(sinh(v)); // expect: 0.25261 0.82232
  put(sqrt(x)); // expect: 0.70711
  put(sqrt(v)); // expect: 0.5 0.86603
  put(tan(x)); // expect: 0.5463
  put(tan(v)); // expect: 0.25534 0.9316
  put(tanh(x)); // expect: 0.46212
  put(tanh(v)); // expect: 0.24492 0.63515
  put(atan2(-x, -v)); // expect: -2.0344 -2.5536
  put(pow(v, 3)); // expect: 0.015625 0.42188
  put(pow(x, x)); // expect: 0.70711
  REAL s, c;
  sincos(x, s, c);
  put(s); // expect: 0.47943
  put(c); // expect: 0.87758
}
