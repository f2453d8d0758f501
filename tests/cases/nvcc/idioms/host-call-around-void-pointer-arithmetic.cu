// build: nvcc -std=c++17 -w
// about: nvcc accepts arithmetic on a pointer to void, and checks the call around it.
int peek(const void *address);
template <int Offset> __device__ int read(void *base) { return peek(base + Offset); }  // expect: error host-call-in-device-code
__global__ void load(void *base, int *out) { *out = read<4>(base); }
