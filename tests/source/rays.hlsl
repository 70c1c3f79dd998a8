// REQUIRES: recent-vulkan-tools
// RUN: %S/Inputs/check-source %s
#include "Inputs/expect.hlsli"

// What a header may hold for the stages that trace rays.
static const RAY_FLAG shadows = RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_CULL_NON_OPAQUE;
struct Bounce { RayDesc ray; uint depth; };
float3 end(RayDesc ray) { return ray.Origin + ray.TMax * ray.Direction; }
bool neverCalled(RaytracingAccelerationStructure scene, RayDesc ray) {
  RayQuery<shadows> query;
  query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
  return query.Proceed();
}

void test() {
  Bounce bounce = { V(1), 2, 3, 0, 0, 1, 0, 10, 7 };
  EXPECT(end(bounce.ray) == float3(1, 12, 3));
  EXPECT(bounce.depth == 7 && sizeof(RayDesc) == 32);
  EXPECT(((RayDesc)V(4)).TMin == 4);
  EXPECT(shadows == 0x84 && RAY_FLAG_NONE == 0 && RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES == 0x200);
}
