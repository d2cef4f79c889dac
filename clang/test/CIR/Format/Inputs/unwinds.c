int printf(const char *, ...);
void pthread_exit(void *);

struct Point {
  int y : 5, z : 9;
};

static void show(struct Point *p) { printf("left with %d\n", p->z); }

int main(void) {
  __attribute__((cleanup(show))) struct Point p = {1, 200};
  pthread_exit(0);
}
