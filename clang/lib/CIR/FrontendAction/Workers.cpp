//===----------------------------------------------------------------------===//
//
// Part of Strut, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The calling thread works in the slot that make gave the job. Every other one
// holds a token of the jobserver for as long as it has a task.
//
//===----------------------------------------------------------------------===//

#include "Workers.h"
#include "clang/CIR/Dialect/IR/ParseModule.h"
#include "clang/Frontend/FrontendOptions.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TimeProfiler.h"
#include <atomic>
#include <fcntl.h>
#include <poll.h>
#include <thread>
#include <unistd.h>

using llvm::StringRef;

namespace {
/// LLVM's own client does not do for a compiler: it prints a warning in every
/// recipe from which make has withheld the pipe, and changes the pipe's mode
/// for all who share it.
class Jobserver {
public:
  Jobserver();
  Jobserver(const Jobserver &) = delete;
  ~Jobserver() {
    if (isOpen())
      close(pipe);
  }

  bool isOpen() const { return pipe >= 0; }
  /// Runs \p work in a slot, unless none comes free in a moment.
  void tryInSlot(llvm::function_ref<void()> work) const;

  bool isAnnounced = false;

private:
  int pipe = -1;
};
} // namespace

Jobserver::Jobserver() {
  StringRef flags = getenv("MAKEFLAGS");
  StringRef address = flags.rsplit("--jobserver-auth=").second.split(' ').first;
  isAnnounced = !address.empty();
  // A pipe that is opened anew has a mode of its own.
  auto [readEnd, writeEnd] = address.split(',');
  std::string path = address.consume_front("fifo:")
                         ? address.str()
                         : "/proc/self/fd/" + readEnd.str();
  namespace fs = llvm::sys::fs;
  // If make has closed the pipe, its numbers may now be those of our own files.
  if (fs::get_file_type(path) == fs::file_type::fifo_file &&
      (path == address || fs::equivalent(path, "/proc/self/fd/" + writeEnd)))
    pipe = open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

void Jobserver::tryInSlot(llvm::function_ref<void()> work) const {
  if (!isOpen())
    return work();
  constexpr int milliseconds = 2;
  pollfd wanted = {pipe, POLLIN, 0};
  char token;
  if (poll(&wanted, 1, milliseconds) != 1 || read(pipe, &token, 1) != 1)
    return;
  work();
  llvm::sys::RetryAfterSignal(-1, write, pipe, &token, 1);
}

void cir::runOnWorkers(const clang::FrontendOptions &options, unsigned threads,
                       llvm::ArrayRef<uint64_t> sizes,
                       llvm::function_ref<void(unsigned)> task) {
  auto order = llvm::to_vector(llvm::seq<unsigned>(sizes.size()));
  llvm::sort(order, [&](unsigned a, unsigned b) {
    return std::pair(sizes[b], a) < std::pair(sizes[a], b);
  });
  std::atomic<size_t> next = 0;
  std::atomic<int> failure = 0;
  auto hasTasks = [&] { return next < order.size() && !failure; };
  // Without this, a fatal error would tear the process down under the others.
  llvm::CrashRecoveryContext::Enable();
  auto runNext = [&] {
    size_t position = next++;
    if (position >= order.size())
      return;
    llvm::CrashRecoveryContext recovery;
    recovery.DumpStackAndCleanupOnFailure = true;
    const void *stack = llvm::SavePrettyStackState();
    auto run = [&] { return task(order[position]), 0; };
    if (!recovery.RunSafely([&] { runOnLargeStack(run); })) {
      llvm::RestorePrettyStackState(stack);
      failure = recovery.RetCode;
    }
  };

  Jobserver server;
  // A make that withholds its pipe has given the job one slot.
  if (server.isAnnounced && !server.isOpen())
    threads = 1;
  bool traces = llvm::timeTraceProfilerEnabled();
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < std::min<size_t>(threads, order.size()))
    helpers.emplace_back([&] {
      if (traces)
        llvm::timeTraceProfilerInitialize(options.TimeTraceGranularity, "clang",
                                          options.TimeTraceVerbose);
      while (hasTasks())
        server.tryInSlot(runNext);
      if (traces)
        llvm::timeTraceProfilerFinishThread();
    });
  while (hasTasks())
    runNext();
  for (std::thread &helper : helpers)
    helper.join();
  if (failure)
    llvm::sys::Process::Exit(failure);
}
