// A BPF program, written with libbpf's headers, has stock's relocations and BTF.
// DEFINE: %{flags} = -O2 -g -w -idirafter /usr/include/x86_64-linux-gnu -c %s
// DEFINE: %{tables} = %python %root/utils/corpus/bpf_tables.py %t.o
// DEFINE: %{target} = --target=bpfel
// DEFINE: %{compare} = %stock-clang %{target} %{flags} -o %t.o && %{tables} > %t.expected \
// DEFINE:   && %{cir} %{target} %{flags} -o %t.o && %{tables} | diff -u %t.expected -
// RUN: %{compare}
// RUN: %{cir} %{target} %{flags} -emit-cir -o %t.cir && clang %{target} -O2 -c %t.cir -o %t.o
// RUN: %{tables} | diff -u %t.expected -
// RUN: FileCheck %s < %t.expected
// RUN: cir-abi-diff --promises %{target} %{flags}
// REDEFINE: %{target} = --target=bpfeb
// RUN: %{compare}

#include <linux/bpf.h>
#include <bpf/bpf_helpers.h>
#include <bpf/bpf_core_read.h>

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)
struct list { struct list *next; };
typedef struct task {
  int : 3;
  unsigned flags : 5;
  long state : 40;
  struct {} marker;
  int pid __attribute__((btf_decl_tag("id")));
  union { char name[16]; struct { short low, high; }; unsigned tag : 4; };
  struct list children[2][3];
  struct task __attribute__((btf_type_tag("rcu"))) *parent;
  char tail[];
} task_t;
#pragma clang attribute pop
struct plain { int pad[10], value; };
enum mode { SLOW = -1, FAST = 7 };
enum wide { TOP = 0xffffffff00000000 };

// CHECK-DAG: VAR counts
struct {
  __uint(type, BPF_MAP_TYPE_HASH);
  __uint(max_entries, 64);
  __type(key, int);
  __type(value, struct plain);
} counts SEC(".maps");
char terms[] SEC("license") = "GPL";
const volatile int wanted = 1;
long out[32];

// CHECK-DAG: VAR LINUX_KERNEL_VERSION {{.*}}extern
// CHECK-DAG: FUNC acquire {{.*}}extern
extern unsigned LINUX_KERNEL_VERSION __kconfig;
extern const void jiffies __ksym __weak;
extern struct task *acquire(struct task *task __attribute__((btf_decl_tag("trusted"))), int) __ksym;
extern void unused(void) __ksym;

// CHECK-DAG: members: <byte_off> typedef task_t::pid
// CHECK-DAG: members: <byte_off> {{.*}}.name[3]
// CHECK-DAG: members: <byte_off> struct plain::value
SEC("tp/members") int members(task_t *task) {
  out[0] = task->pid;
  out[1] = task->name[3] + task->high + task->tail[2];
  out[2] = (long)task->children[1][2].next;
  out[3] = task[2].pid + task->name[wanted];
  out[4] = BPF_CORE_READ(task, parent, parent, pid);
  out[5] = (long)&task->marker;
  struct plain *count = bpf_map_lookup_elem(&counts, &task->pid);
  return count ? count->pad[1] + *__builtin_preserve_access_index(&count->value) : 0;
}

// CHECK-DAG: fields: <lshift_u64> struct task::state
// CHECK-DAG: fields: <field_exists> struct plain::value
SEC("tp/fields") int fields(struct task *task) {
  out[0] = BPF_CORE_READ_BITFIELD(task, state);
  out[1] = BPF_CORE_READ_BITFIELD_PROBED(task, flags);
  out[2] = bpf_core_field_size(task->name) + bpf_core_field_offset(struct task, low);
  out[3] = __builtin_preserve_field_info(task->tag, BPF_FIELD_SIGNED);
  return bpf_core_field_exists(((struct plain *)0)->value);
}

// CHECK-DAG: types: <type_size> typedef task_t
// CHECK-DAG: types: <enumval_value> enum mode::SLOW = -1
SEC("tp/types") int types(void *context) {
  out[0] = bpf_core_type_size(task_t) + bpf_core_type_exists(struct plain);
  out[1] = bpf_core_type_id_local(struct list) + bpf_core_type_id_kernel(struct task);
  out[2] = bpf_core_enum_value(enum mode, SLOW) + bpf_core_enum_value_exists(enum mode, FAST);
  out[3] = bpf_core_enum_value(enum wide, TOP);
  out[4] = LINUX_KERNEL_VERSION + (long)&jiffies;
  bpf_printk("%d", wanted);
  return !acquire(context, 1);
}

// The verifier takes only a constant offset from a program's context, so the
// two loads may not be merged into one of a chosen address.
// RUN: %{cir} --target=bpfel %{flags} -S -o - | FileCheck %s --check-prefix=STATIC
// STATIC-LABEL: choose:
// STATIC-DAG:   = *(u32 *)(r{{[0-9]}} + 4)
// STATIC-DAG:   = *(u32 *)(r{{[0-9]}} + 16)
struct context { int kind, first, rest[4]; } __attribute__((preserve_static_offset));
SEC("tp/choose") int choose(struct context *context) {
  int value;
  if (context->kind)
    value = context->first;
  else
    value = context->rest[2];
  return value;
}

// In CIR's text, a relocation has to name a type.
// RUN: sed 's/cir.relocated_type = [0-9]*/cir.relocated_type = 0/' %t.cir > %t.bad.cir
// RUN: not clang --target=bpfel -c %t.bad.cir -o %t.o 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: 'cir.relocated_type' must be the debug node of a type
