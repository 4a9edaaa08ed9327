#pragma once

#include <embree4/rtcore.h>
#include <stdbool.h>
#include <stdint.h>

enum { ABSORB, REFLECT, WRAP }; // as boundary.Kind

struct walls {
  float low, high;
  int kind;
};

struct crown {
  float centre[3], per_radius[3];
  float extinction; // optical depth per unit of length
};

struct peer {
  RTCDevice device;
  RTCScene scene;
  struct walls walls[3];
  bool unwalled;        // the walls make no difference to any ray
  struct crown *crowns; // NULL in a scene of triangles
  int64_t bytes;

  RTCScene *prototypes;
  RTCGeometry *instances;
  size_t n_prototypes, n_instances;
  float *matrices; // of an instance array, which is then the only instance
};

struct query {
  int width;
  bool coherent, first_hit;
};

struct end {
  float transmittance;
  int primitive;
};

enum { WIDEST = 16, MATRIX = 12 };

// Embree's rays and hits are rows of one number per lane, in this order, at every width.
enum { ORG = 0, TNEAR = 3, DIR = 4, TIME = 7, TFAR, MASK, ID, FLAGS, PRIM_ID = 17, GEOM_ID, ROWS = 21 };

union number {
  float real;
  unsigned whole;
};

// The context in which crowns add up each ray's optical depth, by ray ID.
struct depths {
  struct RTCRayQueryContext context;
  float of[WIDEST];
};

// numbers holds n crowns, or n triangles of nine coordinates. NULL is failure.
struct peer *peer_load(const struct walls walls[3], int quality, int threads, bool crowns, bool unwalled,
                       const float *numbers, size_t n);
enum RTCError peer_build(struct peer *);
void peer_close(struct peer *);

bool set_triangles(RTCGeometry, const float *corners, size_t n);
bool peer_add_prototype(struct peer *, int quality, const float *corners, size_t n);
bool peer_add_instances(struct peer *, const unsigned *prototypes, size_t n, bool as_array);
void peer_move(struct peer *, const float *matrices);

void peer_cast(const struct peer *, struct query, const float *from, const float *dir, size_t n,
               struct end *ends);
void peer_cast_from(const struct peer *, struct query, const float eye[3], const float *dirs, size_t n,
                    struct end *ends);
void peer_watch_by_eye(const struct peer *, struct query, const float *eyes, size_t n, const float *dirs,
                       size_t n_dirs, float *sums);
void peer_watch(const struct peer *, struct query, const float *eyes, size_t n, const float *dirs,
                size_t n_dirs, float *sums);

// Photons of one band, from one of tiles x tiles parts of the top. Each primitive counts those that it stops.
struct photons {
  float reflectance, transmittance, floor;
  int tile[2], tiles;
  size_t n;
  uint64_t seed;
  unsigned *counts;
};

void peer_shoot(const struct peer *, struct photons, const float *headings, size_t n_headings);

void crown_bounds(const struct RTCBoundsFunctionArguments *);
void crown_occluded(const struct RTCOccludedFunctionNArguments *);
