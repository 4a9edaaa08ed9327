//go:build embree

#include "peer.h"

#include <stdlib.h>
#include <string.h>

bool peer_add_prototype(struct peer *peer, int quality, const float *corners, size_t n) {
  RTCScene *grown = realloc(peer->prototypes, (peer->n_prototypes + 1) * sizeof *grown);
  if (!grown) return false;
  peer->prototypes = grown;
  RTCScene scene = peer->prototypes[peer->n_prototypes++] = rtcNewScene(peer->device);
  rtcSetSceneBuildQuality(scene, quality);
  RTCGeometry geometry = rtcNewGeometry(peer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
  bool filled = set_triangles(geometry, corners, n);
  rtcSetGeometryBuildQuality(geometry, quality);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene);
  return filled;
}

bool peer_add_instances(struct peer *peer, const unsigned *prototypes, size_t n, bool as_array) {
  if (!(peer->instances = calloc(n, sizeof *peer->instances))) return false;
  peer->n_instances = n;
  for (size_t i = 0; i < (as_array ? 1 : n); i++) {
    RTCGeometry geometry = peer->instances[i] =
        rtcNewGeometry(peer->device, as_array ? RTC_GEOMETRY_TYPE_INSTANCE_ARRAY : RTC_GEOMETRY_TYPE_INSTANCE);
    if (as_array) {
      rtcSetGeometryInstancedScenes(geometry, peer->prototypes, peer->n_prototypes);
      peer->matrices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_TRANSFORM, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR,
                                               MATRIX * sizeof(float), n);
      unsigned *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT, sizeof(unsigned), n);
      if (!peer->matrices || !indices) return false;
      memcpy(indices, prototypes, n * sizeof *indices);
    } else {
      rtcSetGeometryInstancedScene(geometry, peer->prototypes[prototypes[i]]);
    }
    rtcAttachGeometry(peer->scene, geometry);
    rtcReleaseGeometry(geometry); // the scene keeps it
  }
  return rtcGetDeviceError(peer->device) == RTC_ERROR_NONE;
}

void peer_move(struct peer *peer, const float *matrices) {
  if (peer->matrices) {
    memcpy(peer->matrices, matrices, peer->n_instances * MATRIX * sizeof(float));
    rtcUpdateGeometryBuffer(peer->instances[0], RTC_BUFFER_TYPE_TRANSFORM, 0);
    rtcCommitGeometry(peer->instances[0]);
    return;
  }
  for (size_t i = 0; i < peer->n_instances; i++) {
    rtcSetGeometryTransform(peer->instances[i], 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, matrices + MATRIX * i);
    rtcCommitGeometry(peer->instances[i]);
  }
}
