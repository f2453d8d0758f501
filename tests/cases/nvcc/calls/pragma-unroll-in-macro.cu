// build: nvcc -std=c++17
// about: nvcc reads a macro's #pragma, and the loop after it is still checked.
#define UNROLL #pragma unroll
float weight(int tap);
__global__ void blur(float *v) {
  UNROLL
  for (int tap = 0; tap < 4; ++tap)
    v[tap] *= weight(tap);  // expect: error host-call-in-device-code
}
