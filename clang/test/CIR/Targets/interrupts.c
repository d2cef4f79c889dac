// Interrupt handlers have stock's attributes, and return as handlers do.
// DEFINE: %{asm} = %{cir} -O2 -S %s -o -
// RUN: %{same} --target=thumbv7em-none-eabihf,armv7a-none-eabihf,riscv32-none-elf,mips-none-elf,avr,x86_64-elf,i686-elf
// RUN: %{same} --target=armv7a-none-eabihf -mabi=apcs-gnu

#define HANDLER(name, ...)                                                     \
  __attribute__((__VA_ARGS__)) void name(void), declared_##name(void);         \
  void name(void) { ++ticks; }                                                 \
  void (*vectors_##name[])(void) = {name, declared_##name};
volatile int ticks;

// RUN: %{asm} --target=armv7a-none-eabihf | FileCheck %s --check-prefix=ARM
#ifdef __arm__
// ARM-LABEL: irq:
// ARM:       bfc sp, #0, #3
// ARM:       subs pc, lr, #4
HANDLER(irq, interrupt("IRQ"))
// ARM-LABEL: swi:
// ARM:       subs pc, lr, #0
HANDLER(swi, interrupt("SWI"))
// ARM-LABEL: floats:
// ARM:       vmrs {{.*}}, fpscr
HANDLER(floats, interrupt_save_fp("FIQ"))
HANDLER(plain, interrupt)
#endif

// RUN: %{asm} --target=riscv32-none-elf | FileCheck %s --check-prefix=RISCV
// RUN: %{same} --target=riscv32-none-elf -march=rv32imac_smrnmi_xqciint0p10_xsfmclic0p1 \
// RUN:   -menable-experimental-extensions
#ifdef __riscv
// RISCV-LABEL: plain:
// RISCV:       mret
HANDLER(plain, interrupt)
// RISCV-LABEL: supervisor:
// RISCV:       sret
HANDLER(supervisor, interrupt("supervisor"))
#ifdef __riscv_xsfmclic
HANDLER(resumable, interrupt("rnmi"))
HANDLER(nested, interrupt("qci-nest"))
HANDLER(swaps, interrupt("machine", "SiFive-CLIC-stack-swap"))
HANDLER(both, interrupt("SiFive-CLIC-stack-swap", "SiFive-CLIC-preemptible"))
#endif
#endif

// RUN: %{asm} --target=mips-none-elf -fno-pic -mno-abicalls | FileCheck %s --check-prefix=MIPS
#ifdef __mips__
// MIPS-LABEL: plain:
// MIPS:       eret
HANDLER(plain, interrupt)
HANDLER(hardware, interrupt("vector=hw3"))
#endif

// RUN: %{asm} --target=avr | FileCheck %s --check-prefix=AVR
#ifdef __AVR__
// AVR-LABEL: nests:
// AVR:       sei
// AVR:       reti
HANDLER(nests, interrupt)
HANDLER(blocks, signal)
#endif

// RUN: %{asm} --target=x86_64-elf -mgeneral-regs-only | FileCheck %s --check-prefix=X86
#if defined __x86_64__ || defined __i386__
struct Frame { __UINTPTR_TYPE__ ip, cs, flags; };
// X86-LABEL: fault:
// X86:       movq 24(%rbp), %rax
// X86:       iretq
__attribute__((interrupt)) void fault(struct Frame *frame, __UINTPTR_TYPE__ code) { ticks = frame->ip / code; }
__attribute__((interrupt)) void timer(void *frame) { ++ticks; }
#endif
