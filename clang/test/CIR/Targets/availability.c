// __builtin_available asks the running system, unless the deployment target decides.
// RUN: %{same} --target=arm64-apple-macos14,arm64-apple-ios17,arm64-apple-ios17-simulator,arm64-apple-ios17-macabi
// RUN: %{same} --target=arm64-apple-tvos17,arm64-apple-xros1,aarch64-linux-android29,x86_64-linux-gnu
// RUN: %{ir} -O1 --target=arm64-apple-macos14 | FileCheck %s --check-prefixes=CHECK,MAC --implicit-check-not=CoreFoundation
// RUN: %{ir} -O1 --target=arm64-apple-ios17-simulator | FileCheck %s --check-prefixes=CHECK,IOS
// RUN: %{ir} -O1 --target=arm64-apple-tvos17 | FileCheck %s --check-prefixes=CHECK,TV
// RUN: %{ir} -O1 --target=aarch64-linux-android29 | FileCheck %s --check-prefixes=CHECK,ANDROID
// RUN: %{ir} -O1 --target=x86_64-linux-gnu | FileCheck %s --check-prefixes=CHECK,OTHER

void added(void) __attribute__((availability(macos, introduced = 15.1)));

// CHECK-LABEL: define {{.*}} @newer(
// MAC:        call i32 @__isPlatformVersionAtLeast(i32 1, i32 15, i32 1, i32 2)
// MAC:        declare extern_weak void @added()
// IOS:        call i32 @__isPlatformVersionAtLeast(i32 2, i32 18, i32 0, i32 0)
// TV:         call i32 @__isPlatformVersionAtLeast(i32 3, i32 18, i32 2, i32 0)
// ANDROID:    call i32 @__isOSVersionAtLeast(i32 33, i32 0, i32 0)
// OTHER-NOT:  AtLeast
// OTHER:      call void @added()
void newer(void) {
  if (__builtin_available(macos 15.1.2, ios 18, tvos 18.2, visionos 2, android 33, *))
    added();
}

// CHECK-LABEL: define {{.*}} @older(
// CHECK-NOT:   AtLeast
// CHECK:       ret i32 1
int older(void) { return __builtin_available(macos 10.9, ios 9, android 21, *); }

// On an old system the check needs CoreFoundation, which has to stay linked.
// RUN: %{ir} -O1 --target=x86_64-apple-macos10.13 | FileCheck %s --check-prefix=OLD
// OLD: used = appending global {{.*}} @__clang_at_available_requires_core_foundation_framework
// OLD: define linkonce hidden void @__clang_at_available_requires_core_foundation_framework()
// OLD: call i32 @CFBundleGetVersionNumber(ptr {{.*}}null)
// OLD: !{!"-framework", !"CoreFoundation"}
