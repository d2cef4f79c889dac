// How calls and variables are reached, on the targets that have a choice.
// RUN: %{same} --target=mips-linux-gnu,mips64el-linux-gnuabi64,loongarch64-linux-gnu,aarch64-w64-windows-gnu
// DEFINE: %{asm} = %{cir} -O1 -fno-optimize-sibling-calls -S %s -o -

// RUN: %{asm} --target=mips-linux-gnu -fno-pic -mno-abicalls | FileCheck %s --check-prefixes=MIPS,NEAR
// RUN: %{asm} --target=mips-linux-gnu -fno-pic -mno-abicalls -mlong-calls | FileCheck %s --check-prefixes=MIPS,FAR
// MIPS: %hi(distant)
// MIPS: jal close
// NEAR: jal plain
// FAR:  %hi(plain)
// RUN: %{asm} --target=thumbv7m-none-eabi -mlong-calls | FileCheck %s --check-prefix=THUMB
// THUMB-NOT: bl plain
// THUMB:     .long plain
__attribute__((long_call)) void distant(void);
__attribute__((short_call)) void close(void);
void plain(void);
void calls(void) { distant(); close(); plain(); }

// RUN: %{ir} --target=loongarch64-linux-gnu | FileCheck %s --check-prefix=MODEL
#ifdef __loongarch__
// MODEL: @normal = {{.*}} code_model "small"
// MODEL: @medium = {{.*}} code_model "medium"
// MODEL: @extreme = {{.*}} code_model "large"
int normal __attribute__((model("normal"))) = 1;
int medium __attribute__((model("medium"))) = 2;
int extreme __attribute__((model("extreme"))) = 3;
#endif

// RUN: %{asm} --target=aarch64-w64-windows-gnu | FileCheck %s --check-prefix=MINGW
// RUN: %{ir} --target=aarch64-w64-windows-gnu | FileCheck %s --check-prefix=ENTRY
#ifdef _WIN32
// MINGW: __imp_imported
__declspec(dllimport) extern int imported;
int get(void) { return imported; }
// MinGW's setjmp is this.
// ENTRY: call ptr @llvm.sponentry.p0()
int _setjmp(void *, void *);
int save(void *buffer) { return _setjmp(buffer, __builtin_sponentry()); }
#endif
