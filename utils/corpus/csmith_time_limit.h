// Ends a Csmith program after 30 ms of CPU time. Most of the programs that run
// for longer never finish.

#include <sys/time.h>

__attribute__((constructor)) static void limitTime(void) {
  struct itimerval Limit = {{0, 0}, {0, 30000}};
  setitimer(ITIMER_VIRTUAL, &Limit, 0);
}
