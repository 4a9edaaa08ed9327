//go:build embree

// A forward path tracer for one band, between periodic sides. Its photons start evenly spread over tiles of the
// top, so that they are stratified and stay in the cache, and each is absorbed whole or not at all.
#include <math.h>

#include "peer.h"

static inline float uniform(uint64_t *state) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (*state >> 40) * 0x1p-24f;
}

static inline void lambert(const float normal[3], uint64_t *state, float dir[3]) {
  float a, b, square;
  do {
    a = 2 * uniform(state) - 1, b = 2 * uniform(state) - 1, square = a * a + b * b;
  } while (square >= 1);
  float level = 2 * sqrtf(1 - square);
  dir[0] = normal[0] + a * level, dir[1] = normal[1] + b * level, dir[2] = normal[2] + 1 - 2 * square;
}

static void follow(const struct peer *peer, const struct photons *job, float at[3], float dir[3], uint64_t *state) {
  const struct walls *walls = peer->walls;
  const float lift = 2e-7f * (walls[0].high - walls[0].low);
  for (int legs = 0; legs < 10000; legs++) {
    int wall = 0;
    float to_wall = INFINITY;
    for (int a = 0; a < 3; a++) {
      float distance = dir[a] == 0 ? 1e30f : ((dir[a] > 0 ? walls[a].high : walls[a].low) - at[a]) / dir[a];
      if (a == 0 || distance < to_wall) to_wall = distance, wall = a;
    }
    struct RTCRayHit h = {
        .ray = {at[0], at[1], at[2], 0, dir[0], dir[1], dir[2], 0, fmaxf(to_wall, 0), -1u, 0, 0},
        .hit.geomID = RTC_INVALID_GEOMETRY_ID,
    };
    rtcIntersect1(peer->scene, &h, NULL);
    for (int a = 0; a < 3; a++) at[a] += h.ray.tfar * dir[a];
    float normal[3] = {0, 0, 1};
    if (h.hit.geomID != RTC_INVALID_GEOMETRY_ID) {
      job->counts[h.hit.primID]++;
      float draw = uniform(state), along = h.hit.Ng_x * dir[0] + h.hit.Ng_y * dir[1] + h.hit.Ng_z * dir[2];
      if (draw >= job->reflectance + job->transmittance) return;
      float scale = copysignf(1, draw < job->reflectance ? -along : along) /
                    sqrtf(h.hit.Ng_x * h.hit.Ng_x + h.hit.Ng_y * h.hit.Ng_y + h.hit.Ng_z * h.hit.Ng_z);
      normal[0] = h.hit.Ng_x * scale, normal[1] = h.hit.Ng_y * scale, normal[2] = h.hit.Ng_z * scale;
    } else if (wall < 2) {
      at[wall] = dir[wall] > 0 ? walls[wall].low : walls[wall].high;
      continue;
    } else if (dir[2] > 0 || uniform(state) >= job->floor) {
      return;
    }
    for (int a = 0; a < 3; a++) at[a] += lift * normal[a];
    lambert(normal, state, dir);
  }
}

void peer_shoot(const struct peer *peer, struct photons job, const float *headings, size_t n_headings) {
  const struct walls *walls = peer->walls;
  uint64_t state = job.seed;
  double shift[2] = {uniform(&state), uniform(&state)}, first = uniform(&state);
  for (size_t i = 0; i < job.n; i++) {
    const float *heading = headings + 3 * (size_t)((i + first) / job.n * n_headings);
    float at[3] = {0, 0, walls[2].high}, dir[3] = {heading[0], heading[1], heading[2]};
    for (int a = 0; a < 2; a++) {
      double turns = shift[a] + i * (a == 0 ? 0.7548776662466927 : 0.5698402909980532);
      at[a] = walls[a].low + (walls[a].high - walls[a].low) * (job.tile[a] + (turns - floor(turns))) / job.tiles;
    }
    follow(peer, &job, at, dir, &state);
  }
}
