#include "pair.h"
#include <math.h>

double length(struct Pair pair) { return hypot(pair.x, pair.y); }
