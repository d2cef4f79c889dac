// The flags that choose how much is described, and how.

// DEFINE: %{cc} = clang -fclangir -fverify-intermediate-code -std=c17 -w %s
// DEFINE: %{ir} = %{cc} -S -emit-llvm -o -

// RUN: %{cc} -O2 -g -c -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: llvm-dwarfdump %t.o | FileCheck %s --check-prefix=OPTIMIZED
// OPTIMIZED:      DW_AT_call_all_calls
// OPTIMIZED:      DW_AT_name ("oldStyle")
// OPTIMIZED:      DW_AT_name ("c")
// OPTIMIZED:      DW_AT_type ({{.*}} "char")
// OPTIMIZED:      DW_AT_name ("unused")
// OPTIMIZED:      DW_TAG_inlined_subroutine
// OPTIMIZED-NEXT:   DW_AT_abstract_origin ({{.*}} "twice")
// OPTIMIZED:      DW_TAG_call_site
// OPTIMIZED-NEXT:   DW_AT_call_origin ({{.*}} "external")

// RUN: %{ir} -O2 -g | FileCheck %s --check-prefix=KEY
// KEY: keyInstructions: true
// KEY: atomGroup: {{[0-9]+}}, atomRank: 1

// RUN: %{ir} -gline-tables-only | FileCheck %s --check-prefix=LINES \
// RUN:   --implicit-check-not=DILocalVariable --implicit-check-not=DIBasicType
// LINES: emissionKind: LineTablesOnly

// RUN: %{cc} -g -gsplit-dwarf -c -o %t.o
// RUN: llvm-dwarfdump %t.dwo | FileCheck %s --check-prefix=SPLIT
// SPLIT: .debug_info.dwo contents
// SPLIT: DW_AT_name ("oldStyle")

// RUN: %{ir} -g -gembed-source | FileCheck %s --check-prefix=SOURCE
// SOURCE: !DIFile({{.*}}source: "// The flags

// RUN: %{cc} -O2 -Rpass=inline -c -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: llvm-readelf -S %t.o | FileCheck /dev/null --allow-empty --implicit-check-not=.debug_

// RUN: not %{ir} -g -fdebug-macro 2>&1 | FileCheck %s --check-prefix=MACROS
// MACROS: error: {{.*}}-fdebug-macro

int external(int);
static int twice(int x) { return 2 * external(x); }

int oldStyle(c)
char c;
{
  int unused;
  // REMARK: options.c:[[@LINE+1]]:10: remark: 'twice' inlined into 'oldStyle'
  return twice(c) + 1;
}
