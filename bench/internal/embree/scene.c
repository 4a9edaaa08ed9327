//go:build embree

#include "peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool count_bytes(void *peer, ssize_t change, bool after) {
  (void)after;
  __atomic_add_fetch(&((struct peer *)peer)->bytes, change, __ATOMIC_RELAXED);
  return true;
}

bool set_triangles(RTCGeometry geometry, const float *corners, size_t n) {
  float *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            3 * sizeof(float), 3 * n);
  unsigned *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                              3 * sizeof(unsigned), n);
  if (!vertices || !indices) return false;
  memcpy(vertices, corners, 9 * n * sizeof(float));
  for (size_t i = 0; i < 3 * n; i++) indices[i] = i;
  return true;
}

static bool set_crowns(struct peer *peer, RTCGeometry geometry, const float *crowns, size_t n) {
  if (!(peer->crowns = malloc(n * sizeof(struct crown)))) return false;
  memcpy(peer->crowns, crowns, n * sizeof(struct crown));
  peer->bytes += n * sizeof(struct crown);
  rtcSetGeometryUserPrimitiveCount(geometry, n);
  rtcSetGeometryUserData(geometry, peer->crowns);
  rtcSetGeometryBoundsFunction(geometry, crown_bounds, NULL);
  rtcSetGeometryOccludedFunction(geometry, crown_occluded);
  return true;
}

struct peer *peer_load(const struct walls walls[3], int quality, int threads, bool crowns, bool unwalled,
                       const float *numbers, size_t n) {
  char config[64];
  snprintf(config, sizeof config, "threads=%d,start_threads=1", threads);
  struct peer *peer = calloc(1, sizeof *peer);
  if (!peer || !(peer->device = rtcNewDevice(config))) {
    free(peer);
    return NULL;
  }
  rtcSetDeviceMemoryMonitorFunction(peer->device, count_bytes, peer);
  memcpy(peer->walls, walls, sizeof peer->walls);
  peer->unwalled = unwalled;
  peer->scene = rtcNewScene(peer->device);
  rtcSetSceneBuildQuality(peer->scene, quality);
  if (n == 0) return peer;

  RTCGeometry geometry =
      rtcNewGeometry(peer->device, crowns ? RTC_GEOMETRY_TYPE_USER : RTC_GEOMETRY_TYPE_TRIANGLE);
  bool filled = crowns ? set_crowns(peer, geometry, numbers, n) : set_triangles(geometry, numbers, n);
  rtcSetGeometryBuildQuality(geometry, quality);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(peer->scene, geometry);
  rtcReleaseGeometry(geometry);
  if (!filled || rtcGetDeviceError(peer->device) != RTC_ERROR_NONE) {
    peer_close(peer);
    return NULL;
  }
  return peer;
}

enum RTCError peer_build(struct peer *peer) {
  rtcCommitScene(peer->scene);
  return rtcGetDeviceError(peer->device);
}

void peer_close(struct peer *peer) {
  rtcReleaseScene(peer->scene);
  for (size_t i = 0; i < peer->n_prototypes; i++) rtcReleaseScene(peer->prototypes[i]);
  free(peer->prototypes);
  free(peer->instances);
  rtcReleaseDevice(peer->device);
  free(peer->crowns);
  free(peer);
}
