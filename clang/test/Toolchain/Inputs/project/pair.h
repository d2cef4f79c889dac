struct Pair {
  double x, y;
};

double length(struct Pair pair);
