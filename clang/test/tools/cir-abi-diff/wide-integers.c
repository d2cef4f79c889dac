// Only CIR has a slot for `p1` that LLVM would not promote. Its store is not to
// be taken for that of `p0`, which has the same line and nearly the same name.
// RUN: cir-abi-diff --promises -O2 %s --target=wasm32
void escape(long *);
_BitInt(65) seen;
void note(long p0, _BitInt(65) p1) {
  seen = p1;
  escape(&p0);
}
