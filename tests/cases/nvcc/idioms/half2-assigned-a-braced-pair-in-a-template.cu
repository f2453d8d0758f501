// build: nvcc -std=c++17 -arch=sm_80
// about: nvcc finds no ambiguity among the assignments of half2, and checks the rest of the template.
#include <cuda_fp16.h>
int stride();
template <int N> __global__ void pack(half2 *out, const half *in) {
  half2 pairs[N];
  pairs[0] = {in[0], in[1]};
  pairs[1]={in[2], in[3]};
  out[stride()] = pairs[*in > in[1]];  // expect: error host-call-in-device-code
}
void run(half2 *out, const half *in) { pack<2><<<1, 1>>>(out, in); }
