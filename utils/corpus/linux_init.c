// The first process of a kernel under test. It makes the kernel schedule, copy
// pages and keep files, says whether that worked, and turns the machine off.

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/wait.h>
#include <unistd.h>

enum { Size = 1 << 22 };

// A child changes its copy of the pages, and answers through a pipe.
static int forks(char *pages) {
  int ends[2], status;
  char answer = 0;
  if (pipe(ends))
    return 0;
  if (fork() == 0) {
    memset(pages, 9, Size);
    _exit(write(ends[1], pages + Size - 1, 1) + 6);
  }
  return read(ends[0], &answer, 1) == 1 && answer == 9 && wait(&status) > 0 &&
         WEXITSTATUS(status) == 7 && pages[Size - 1] == 5;
}

static int faults(char *pages) {
  int status;
  if (fork() == 0) {
    mprotect(pages, Size, PROT_READ);
    *(volatile char *)pages = 1;
    _exit(0);
  }
  return wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
}

static int keepsFiles(const char *pages) {
  char text[16] = "";
  int file = open("/file", O_RDWR | O_CREAT, 0600);
  return write(file, pages, Size) == Size &&
         !memcmp(mmap(0, Size, PROT_READ, MAP_SHARED, file, 0), pages, Size) &&
         !mount("proc", "/proc", "proc", 0, 0) &&
         read(open("/proc/1/comm", O_RDONLY), text, sizeof text - 1) > 0 &&
         !strcmp(text, "init\n");
}

int main(void) {
  char *pages = mmap(0, Size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memset(pages, 5, Size);
  printf("init: forks %d, faults %d, files %d\n", forks(pages), faults(pages),
         keepsFiles(pages));
  fflush(stdout);
  sleep(1);
  return reboot(RB_AUTOBOOT);
}
