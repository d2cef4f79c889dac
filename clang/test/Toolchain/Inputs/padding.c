struct Item { char kind; int id; };
struct Tight { int a, b; };
void publish(const void *), fill(struct Item *);

void safe(int id) {
  struct Item cleared, listed = {1, id}, filled;
  struct Tight tight;
  __builtin_memset(&cleared, 0, sizeof cleared);
  fill(&filled);
  publish(&cleared), publish(&listed), publish(&filled), publish(&tight);
}

void leaks(void) {
  struct Item two[2]; // expected-note {{clear it first}}
  two[0].kind = two[1].kind = 0;
  publish(two); // expected-error {{'publish' sends out 'two', with 6 bytes}}
}
