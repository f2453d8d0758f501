// build: nvcc -std=c++17 -rdc=true
// about: Both files define it.
inline __device__ int counts[8]; // expect: error mismatched-device-variable
__global__ void peek(int *p) { *p = counts[*p]; }
