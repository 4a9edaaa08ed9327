//go:build embree

#include "peer.h"

#include <math.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

// Each width gets its own copy of these functions, with the loops over lanes as vector code.
#define PER_WIDTH static inline __attribute__((always_inline))
#define EACH_LANE for (int lane = 0; lane < width; lane++)
#define ROW(row) packet->rows[(row) * width + lane]

static const float FAR = 1e30f;

struct packet {
  _Alignas(64) union number rows[ROWS * WIDEST];
  _Alignas(64) int live[WIDEST];
  float ahead[3][WIDEST], length[WIDEST]; // to the wall of each axis, and the least of those
  struct depths depths;
};

PER_WIDTH void aim_at_walls(const struct peer *peer, struct packet *packet, const int width) {
  for (int axis = 0; axis < 3; axis++) {
    struct walls walls = peer->walls[axis];
    EACH_LANE {
      float dir = ROW(DIR + axis).real, gap = (dir > 0 ? walls.high : walls.low) - ROW(ORG + axis).real;
      packet->ahead[axis][lane] = dir == 0 ? FAR : fmaxf(gap / dir, 0);
    }
  }
  EACH_LANE {
    packet->length[lane] = fminf(fminf(packet->ahead[0][lane], packet->ahead[1][lane]), packet->ahead[2][lane]);
    ROW(TFAR).real = packet->length[lane];
    ROW(GEOM_ID).whole = RTC_INVALID_GEOMETRY_ID;
  }
}

PER_WIDTH void cross_walls(const struct peer *peer, struct packet *packet, const int width) {
  for (int axis = 0; axis < 3; axis++) {
    struct walls walls = peer->walls[axis];
    EACH_LANE {
      float dir = ROW(DIR + axis).real, moved = ROW(ORG + axis).real + dir * packet->length[lane];
      bool met = packet->ahead[axis][lane] == packet->length[lane];
      float entry = (dir > 0) == (walls.kind == WRAP) ? walls.low : walls.high;
      ROW(ORG + axis).real = met ? entry : moved;
      ROW(DIR + axis).real = met & (walls.kind == REFLECT) ? -dir : dir;
      packet->live[lane] &= met & (walls.kind == ABSORB) ? 0 : -1;
    }
  }
}

PER_WIDTH bool one_octant(const struct packet *packet, const int width) {
  bool same = true;
  for (int row = DIR; row < DIR + 3; row++)
    EACH_LANE same &= (ROW(row).real < 0) == (packet->rows[row * width].real < 0);
  return same;
}

PER_WIDTH void launch(const struct peer *peer, struct query query, struct packet *packet, const int width) {
  void *rays = packet->rows;
  // A coherent packet is traversed once per octant, and a ray could then meet one crown twice.
  if (query.coherent && peer->crowns) query.coherent = one_octant(packet, width);
  enum RTCRayQueryFlags flags = query.coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
  if (query.first_hit) {
    struct RTCIntersectArguments args;
    rtcInitIntersectArguments(&args);
    args.flags = flags;
    if (width == 1) rtcIntersect1(peer->scene, rays, &args);
    if (width == 4) rtcIntersect4(packet->live, peer->scene, rays, &args);
    if (width == 8) rtcIntersect8(packet->live, peer->scene, rays, &args);
    if (width == 16) rtcIntersect16(packet->live, peer->scene, rays, &args);
    return;
  }
  struct RTCOccludedArguments args;
  rtcInitOccludedArguments(&args);
  args.flags = flags;
  args.context = &packet->depths.context;
  if (width == 1) rtcOccluded1(peer->scene, rays, &args);
  if (width == 4) rtcOccluded4(packet->live, peer->scene, rays, &args);
  if (width == 8) rtcOccluded8(packet->live, peer->scene, rays, &args);
  if (width == 16) rtcOccluded16(packet->live, peer->scene, rays, &args);
}

PER_WIDTH bool has_hit(struct query query, const struct packet *packet, int lane, const int width) {
  return query.first_hit ? ROW(GEOM_ID).whole != RTC_INVALID_GEOMETRY_ID : (int)ROW(TFAR).whole < 0;
}

// Relaunches the packet at each wall until all its rays have ended.
PER_WIDTH void follow(const struct peer *peer, struct query query, struct packet *packet, struct end *ends,
                      const int width) {
  for (int live = -1; live;) {
    aim_at_walls(peer, packet, width);
    launch(peer, query, packet, width);
    EACH_LANE {
      if (!(has_hit(query, packet, lane, width) && packet->live[lane])) continue;
      ends[lane] = (struct end){0, query.first_hit ? (int)ROW(PRIM_ID).whole : -1};
      packet->live[lane] = 0;
    }
    cross_walls(peer, packet, width);
    live = 0;
    EACH_LANE live |= packet->live[lane];
  }
}

// Where the walls make no difference, one launch is enough.
PER_WIDTH void launch_once(const struct peer *peer, struct query query, struct packet *packet, struct end *ends,
                           const int used, const int width) {
  EACH_LANE {
    ROW(TFAR).real = FAR;
    ROW(GEOM_ID).whole = RTC_INVALID_GEOMETRY_ID;
  }
  launch(peer, query, packet, width);
  for (int lane = 0; lane < used; lane++) {
    bool hit = has_hit(query, packet, lane, width);
    ends[lane] = (struct end){!hit, hit & query.first_hit ? (int)ROW(PRIM_ID).whole : -1};
  }
}

// A step is 3 floats from ray to ray, or 0 when all rays share one start or one direction.
struct rays {
  const float *from, *dir;
  size_t from_step, dir_step;
};

PER_WIDTH void trace_packet(const struct peer *peer, struct query query, struct packet *packet, struct rays rays,
                            size_t first, struct end *ends, const int used, const int width) {
  EACH_LANE {
    size_t ray = first + (lane < used ? lane : 0);
    for (int axis = 0; axis < 3; axis++) {
      ROW(ORG + axis).real = rays.from[rays.from_step * ray + axis];
      ROW(DIR + axis).real = rays.dir[rays.dir_step * ray + axis];
    }
    ROW(MASK).whole = ~0u;
    ROW(ID).whole = lane;
    packet->live[lane] = lane < used ? -1 : 0;
    packet->depths.of[lane] = 0;
  }
  if (peer->unwalled) {
    launch_once(peer, query, packet, ends + first, used, width);
  } else {
    for (int lane = 0; lane < used; lane++) ends[first + lane] = (struct end){1, -1};
    follow(peer, query, packet, ends + first, width);
  }
  if (peer->crowns) {
    float passed[WIDEST];
    EACH_LANE passed[lane] = expf(-packet->depths.of[lane]);
    for (int lane = 0; lane < used; lane++) ends[first + lane].transmittance = passed[lane];
  }
}

PER_WIDTH void trace_at(const struct peer *peer, struct query query, struct rays rays, size_t n, struct end *ends,
                        const int width) {
  struct packet packet = {0};
  rtcInitRayQueryContext(&packet.depths.context);
  query.first_hit &= !peer->crowns;
  size_t first = 0;
  for (; first + width <= n; first += width) trace_packet(peer, query, &packet, rays, first, ends, width, width);
  if (first < n) trace_packet(peer, query, &packet, rays, first, ends, n - first, width);
}

// Inlined, so that each caller's steps are constants.
PER_WIDTH void trace(const struct peer *peer, struct query query, struct rays rays, size_t n, struct end *ends) {
#ifdef __SSE__
  // Embree asks for denormals to be flushed. The thread goes back to Go as it came.
  const unsigned flush_denormals = 0x8040, control = _mm_getcsr();
  _mm_setcsr(control | flush_denormals);
#endif
  switch (query.width) {
    case 1: trace_at(peer, query, rays, n, ends, 1); break;
    case 4: trace_at(peer, query, rays, n, ends, 4); break;
    case 8: trace_at(peer, query, rays, n, ends, 8); break;
    default: trace_at(peer, query, rays, n, ends, 16);
  }
#ifdef __SSE__
  _mm_setcsr(control);
#endif
}

void peer_cast(const struct peer *peer, struct query query, const float *from, const float *dir, size_t n,
               struct end *ends) {
  trace(peer, query, (struct rays){from, dir, 3, 3}, n, ends);
}

void peer_cast_from(const struct peer *peer, struct query query, const float eye[3], const float *dirs, size_t n,
                    struct end *ends) {
  trace(peer, query, (struct rays){eye, dirs, 0, 3}, n, ends);
}

enum { TILE = 1024 }; // rays whose ends a watch holds at once

void peer_watch_by_eye(const struct peer *peer, struct query query, const float *eyes, size_t n, const float *dirs,
                       size_t n_dirs, float *sums) {
  struct end ends[TILE];
  for (size_t eye = 0; eye < n; eye++) {
    float sum = 0;
    for (size_t first = 0; first < n_dirs; first += TILE) {
      size_t count = n_dirs - first < TILE ? n_dirs - first : TILE;
      peer_cast_from(peer, query, eyes + 3 * eye, dirs + 3 * first, count, ends);
      for (size_t i = 0; i < count; i++) sum += ends[i].transmittance;
    }
    sums[eye] = sum;
  }
}

// Neighbouring eyes look the same way one after another, so they find the same nodes in the cache.
void peer_watch(const struct peer *peer, struct query query, const float *eyes, size_t n, const float *dirs,
                size_t n_dirs, float *sums) {
  struct end ends[TILE];
  memset(sums, 0, n * sizeof *sums);
  for (size_t dir = 0; dir < n_dirs; dir++)
    for (size_t first = 0; first < n; first += TILE) {
      size_t count = n - first < TILE ? n - first : TILE;
      trace(peer, query, (struct rays){eyes + 3 * first, dirs + 3 * dir, 3, 0}, count, ends);
      for (size_t i = 0; i < count; i++) sums[first + i] += ends[i].transmittance;
    }
}
