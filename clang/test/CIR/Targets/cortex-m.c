// A program for a bare board, with interrupt handlers and newlib's printf.
// DEFINE: %{cpu} = -mcpu=cortex-m3
// DEFINE: %{level} = -O0
// DEFINE: %{run} = %{cir} --target=arm-none-eabi %{cpu} %{level} -isystem /usr/include/newlib -c %s -o %t.o \
// DEFINE:   && arm-none-eabi-gcc %{cpu} --specs=rdimon.specs -nostartfiles -Wl,--gc-sections \
// DEFINE:        -T %S/Inputs/mps2.ld %t.o -o %t \
// DEFINE:   && timeout 120 qemu-system-arm -M mps2-an386 -nodefaults -display none -semihosting -kernel %t \
// DEFINE:   | FileCheck %s --match-full-lines
// RUN: %{run}
// REDEFINE: %{cpu} = -mcpu=cortex-m0
// REDEFINE: %{level} = -Os
// RUN: %{run}
// REDEFINE: %{cpu} = -mcpu=cortex-m4 -mfloat-abi=hard
// REDEFINE: %{level} = -O2
// RUN: %{run}

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define ICSR REGISTER(0xe000ed04)
#define CPACR REGISTER(0xe000ed88)

struct SysTick {
  uint32_t enable : 1, interrupts : 1, isFromCore : 1, : 29;
  uint32_t reload, current;
};
#define SYSTICK ((volatile struct SysTick *)0xe000e010)

static volatile unsigned ticks;

static unsigned getException(void) {
  unsigned number;
  __asm__ volatile("mrs %0, ipsr" : "=r"(number));
  return number;
}

static double total(int pairs, ...) {
  va_list list;
  va_start(list, pairs);
  double sum = 0;
  while (pairs--) {
    sum += va_arg(list, int);
    sum += va_arg(list, double);
  }
  va_end(list);
  return sum;
}

__attribute__((interrupt)) static void onTick(void) {
  if (++ticks == 3)
    SYSTICK->enable = 0;
}

__attribute__((interrupt("IRQ"))) static void onPendSV(void) {
  printf("exception %u: %.2f\n", getException(), total(2, 1, 0.5, 2, 0.25));
}

static void onFault(void) { _exit(1); }

int main(void) {
  // CHECK: exception 0
  printf("exception %u\n", getException());
  // CHECK-NEXT: exception 14: 3.75
  ICSR = 1 << 28;
  __asm__ volatile("dsb; isb" ::: "memory");

  SYSTICK->reload = 20000;
  SYSTICK->isFromCore = SYSTICK->interrupts = 1;
  SYSTICK->enable = 1;
  while (ticks < 3)
    ;
  // CHECK-NEXT: the timer is stopped
  printf("the timer is %s\n", SYSTICK->enable ? "running" : "stopped");
  return fflush(stdout);
}

void initialise_monitor_handles(void);

void _start(void) {
#ifdef __ARM_FP
  CPACR |= 0xf << 20;
#endif
  initialise_monitor_handles();
  _exit(main());
}

extern char stackTop[];
__attribute__((section(".vectors"), used)) static const struct {
  void *stack;
  void (*handlers[15])(void);
} vectors = {stackTop, {_start, [2] = onFault, [13] = onPendSV, onTick}};
