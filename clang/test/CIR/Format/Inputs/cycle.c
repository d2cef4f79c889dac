// Records that point to each other, and one that holds another of them.
int printf(const char *, ...);

struct hub { struct left *left; struct right *right; union both *both; };
struct left { struct hub *owner; long n; };
struct right { struct hub copy; int (*read)(struct left *); };
union both { struct left left; struct right right[2]; };

int sum(struct hub *hub) {
  return hub->right->read(hub->left) + hub->both->left.n;
}

static int read(struct left *left) { return left->owner->left->n; }

int main(void) {
  struct hub hub;
  struct left left = {&hub, 40};
  struct right right = {.read = read};
  union both both = {{&hub, 2}};
  hub = (struct hub){&left, &right, &both};
  printf("cycle %d\n", sum(&hub));
}
