// build: nvcc -std=c++17
// about: Under nvcc sizeof(long double) is the same in both passes.
template <int Bytes> __global__ void report(int* out) { *out = Bytes; }
void run(int* out) { report<sizeof(long double)><<<1, 1>>>(out); }
