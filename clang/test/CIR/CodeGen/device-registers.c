// A volatile access is one instruction of the right width.
// DEFINE: %{asm} = clang -fclangir -fverify-intermediate-code -O2 -fomit-frame-pointer -S %s -o -
// DEFINE: %{check} = FileCheck %s --implicit-check-not='{{(ldr|str)[bh]}}'
// RUN: %{asm} --target=thumbv6m-none-eabi | %{check} --check-prefixes=CHECK,PLAIN
// RUN: %{asm} --target=thumbv7m-none-eabi | %{check} --check-prefixes=CHECK,PLAIN
// RUN: %{asm} --target=thumbv7m-none-eabi -faapcs-bitfield-load | %{check} --check-prefixes=CHECK,LOAD
// RUN: %{asm} --target=thumbv7m-none-eabi -fno-aapcs-bitfield-width | FileCheck %s --check-prefix=UNITS

// CHECK-LABEL: put:
// CHECK: str r1, [r0, #8]
void put(volatile char *registers, unsigned v) { *(volatile unsigned *)&registers[8] = v; }
// CHECK-LABEL: get:
// CHECK: ldr r0, [r0, #4]
unsigned get(volatile char *registers) { return *(volatile unsigned *)(registers + 4); }

struct Timer { volatile unsigned mode : 8, reload : 24; };
// CHECK-LABEL: set_mode:
// UNITS-LABEL: set_mode:
// CHECK: ldr r{{.}}, [r0]
// CHECK: str r{{.}}, [r0]
// UNITS: ldr r{{.}}, [r0]
void set_mode(struct Timer *t) { t->mode = 1; }

struct Flag { volatile unsigned on : 1; };
// CHECK-LABEL: set_flag:
// UNITS-LABEL: set_flag:
// CHECK: ldr r{{.}}, [r0]
// CHECK: str r{{.}}, [r0]
// UNITS: ldrb
void set_flag(struct Flag *f) { f->on = 1; }

struct Whole { volatile unsigned all : 32; };
// CHECK-LABEL: set_all:
// PLAIN-NOT: ldr
// LOAD: ldr r{{.}}, [r0]
// CHECK: str r1, [r0]
void set_all(struct Whole *w, unsigned v) { w->all = v; }
