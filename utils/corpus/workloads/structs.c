// Traces rays between spheres. Calls that stay calls pass and return structs
// in vector registers, in mixed registers and in memory.

#include "workload.h"
#include <math.h>

#define CALLED __attribute__((noinline))

typedef struct {
  float X, Y, Z;
} Vector;
typedef struct {
  Vector Origin, Direction;
} Ray;
typedef struct {
  Vector Centre, Colour;
  float Radius;
} Sphere;
typedef struct {
  double Distance;
  const Sphere *Object;
} Hit;

static Sphere Scene[12];

static float dot(Vector A, Vector B) {
  return A.X * B.X + A.Y * B.Y + A.Z * B.Z;
}

CALLED Vector addScaled(Vector A, float Scale, Vector B) {
  return (Vector){A.X + Scale * B.X, A.Y + Scale * B.Y, A.Z + Scale * B.Z};
}

CALLED Vector normalize(Vector V) {
  return addScaled((Vector){0}, 1 / sqrtf(dot(V, V)), V);
}

CALLED Hit nearer(Hit Best, Ray R, const Sphere *S) {
  Vector ToCentre = addScaled(S->Centre, -1, R.Origin);
  float Along = dot(ToCentre, R.Direction);
  float Inside =
      S->Radius * S->Radius - dot(ToCentre, ToCentre) + Along * Along;
  if (Inside < 0)
    return Best;
  Hit Entry = {Along - sqrtf(Inside), S};
  return Entry.Distance > 1e-3 && Entry.Distance < Best.Distance ? Entry : Best;
}

CALLED Ray reflect(Ray R, Hit H) {
  Vector Point = addScaled(R.Origin, H.Distance, R.Direction);
  Vector Normal = normalize(addScaled(Point, -1, H.Object->Centre));
  return (Ray){Point,
               addScaled(R.Direction, -2 * dot(R.Direction, Normal), Normal)};
}

CALLED Vector trace(Ray R, int Bounces) {
  Hit Best = {INFINITY};
  for (int I = 0; I != 12; ++I)
    Best = nearer(Best, R, &Scene[I]);
  if (!Best.Object || !Bounces)
    return (Vector){0.2f, 0.3f, fabsf(R.Direction.Y)};
  return addScaled(Best.Object->Colour, 0.5f,
                   trace(reflect(R, Best), Bounces - 1));
}

int main(int Argc, char **Argv) {
  for (int I = 0; I != 12; ++I)
    Scene[I] = (Sphere){
        {I % 4 * 2 - 3, I / 4 * 2 - 2, 6 + I % 3}, {I / 16.f, 0.25f}, 0.9f};
  int Side = atoi(Argv[1]);
  Vector Sum = {0};
  for (int Y = 0; Y != Side; ++Y) {
    for (int X = 0; X != Side; ++X) {
      Ray R = {.Direction =
                   normalize((Vector){X - Side / 2, Y - Side / 2, Side})};
      Sum = addScaled(Sum, 1.f / Side / Side, trace(R, 4));
    }
  }
  printf("%.3f %.3f %.3f\n", Sum.X, Sum.Y, Sum.Z);
}
