// build: nvcc -std=c++17
// about: Some of the host compiler's builtins have no device version.
#include <xmmintrin.h>
__global__ void leading(unsigned *v) { *v = __builtin_clz(*v) + __builtin_popcount(*v); }
__global__ void trailing(unsigned *v) { *v = __builtin_ctz(*v); }  // expect: error host-call-in-device-code
__m128 reversed(__m128 v) { return _mm_shuffle_ps(v, v, _MM_SHUFFLE(0, 1, 2, 3)); }
void wait_on_host() { __builtin_ia32_pause(); }
__global__ void wait_on_device() { __builtin_ia32_pause(); }  // expect: error host-call-in-device-code
