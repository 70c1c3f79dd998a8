// The few names of hlsl.h that the tests need. Distributions ship clang 22 without that header.
typedef unsigned int uint;
typedef unsigned long uint64_t;
#define VECTORS(T) typedef vector<T, 2> T##2; typedef vector<T, 3> T##3; typedef vector<T, 4> T##4;
VECTORS(bool) VECTORS(int) VECTORS(uint) VECTORS(half) VECTORS(float) VECTORS(double)
typedef matrix<float, 2, 3> float2x3;
typedef matrix<float, 4, 4> float4x4;
#define NonUniformResourceIndex __builtin_hlsl_resource_nonuniformindex
#define WaveActiveCountBits __builtin_hlsl_wave_active_count_bits
#define WaveIsFirstLane __builtin_hlsl_wave_is_first_lane
#define GroupMemoryBarrierWithGroupSync __builtin_hlsl_group_memory_barrier_with_group_sync
using namespace hlsl;
