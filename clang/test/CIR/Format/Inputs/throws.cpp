// Calls the functions of upgrade.cir, and throws through them.
extern "C" {
int printf(const char *, ...);
int structured(int), flat(int), generic(int);
int half(int n) { return n % 2 ? throw "odd" : n / 2; }
void tidy() { printf(" tidy"); }
}

int main() {
  int numbers[] = {4, 6, 7}, (*functions[])(int) = {structured, flat, generic};
  for (int n : numbers) {
    printf("%d:", n);
    for (auto function : functions) {
      try {
        printf(" %d", function(n));
      } catch (const char *why) {
        printf(" %s", why);
      }
    }
    printf("\n");
  }
}
