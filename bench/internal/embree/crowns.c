//go:build embree

#include "peer.h"

#include <math.h>

void crown_bounds(const struct RTCBoundsFunctionArguments *args) {
  const struct crown *crown = (const struct crown *)args->geometryUserPtr + args->primID;
  const float *c = crown->centre, *k = crown->per_radius;
  *args->bounds_o = (struct RTCBounds){
      .lower_x = c[0] - 1 / k[0], .lower_y = c[1] - 1 / k[1], .lower_z = c[2] - 1 / k[2],
      .upper_x = c[0] + 1 / k[0], .upper_y = c[1] + 1 / k[1], .upper_z = c[2] + 1 / k[2]};
}

// Inlined with a constant width, the first loop becomes vector code.
static inline __attribute__((always_inline)) void add_chords(
    const struct RTCOccludedFunctionNArguments *args, const int width) {
  const struct crown crown = ((const struct crown *)args->geometryUserPtr)[args->primID];
  const union number *ray = (const union number *)args->ray;
  float chords[WIDEST];
  for (int lane = 0; lane < width; lane++) {
    float p[3], d[3], dd = 0, pd = 0, miss = 0;
    for (int axis = 0; axis < 3; axis++) {
      p[axis] = (ray[(ORG + axis) * width + lane].real - crown.centre[axis]) * crown.per_radius[axis];
      d[axis] = ray[(DIR + axis) * width + lane].real * crown.per_radius[axis];
      dd += d[axis] * d[axis];
      pd += p[axis] * d[axis];
    }
    float middle = -pd / dd;
    for (int axis = 0; axis < 3; axis++) {
      float nearest = p[axis] + middle * d[axis];
      miss += nearest * nearest;
    }
    float half = sqrtf(fmaxf(0, 1 - miss) / dd);
    float inside = fminf(middle + half, ray[TFAR * width + lane].real) - fmaxf(middle - half, 0);
    chords[lane] = fmaxf(inside, 0) * crown.extinction;
  }
  // Embree may split a packet, so a lane here need not be the lane that the ray was given.
  float *depths = ((struct depths *)args->context)->of;
  for (int lane = 0; lane < width; lane++)
    if (args->valid[lane]) depths[ray[ID * width + lane].whole] += chords[lane];
}

// Never reports a hit, so Embree goes on to every crown on the ray, in any order.
void crown_occluded(const struct RTCOccludedFunctionNArguments *args) {
  switch (args->N) {
    case 1: add_chords(args, 1); break;
    case 4: add_chords(args, 4); break;
    case 8: add_chords(args, 8); break;
    default: add_chords(args, 16);
  }
}
