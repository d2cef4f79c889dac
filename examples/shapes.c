// Adds up the areas of some rectangles. Try:
//   build/bin/clang -fclangir -emit-cir examples/shapes.c -o -
#include <stdio.h>

struct Rect {
  int width, height;
};

int total_area(const struct Rect *rects, int count) {
  int total = 0;
  for (int i = 0; i < count; i++)
    if (rects[i].width > 0)
      total += rects[i].width * rects[i].height;
  return total;
}

int main(void) {
  struct Rect rects[] = {{3, 4}, {5, 6}, {-1, 9}};
  printf("total area: %d\n", total_area(rects, 3));
}
