// RUN: clang -fclangir -fverify-intermediate-code -fsanitize=array-bounds -fsanitize-trap=all %s -o %t
// RUN: %t 1 1
// RUN: not --crash %t 2 1
// RUN: not --crash %t 1 2
int atoi(const char *);

struct Sized { int bytes; int *all __attribute__((sized_by(bytes))); };
struct Counted { char tag; struct { int count; }; int all[] __attribute__((counted_by(count))); };
int room[16];
static struct Counted *find(void) { return (struct Counted *)room; }

int main(int argc, char **argv) {
  struct Sized sized = {2 * sizeof(int), room + 8};
  find()->count = 2;
  return sized.all[atoi(argv[1])] + find()->all[atoi(argv[2])];
}
