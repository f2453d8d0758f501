// build: nvcc -std=c++17
// about: In the faulty twin, host code names a device function whose return type is deduced. Here the type is written.
__device__ double spacing(int n) { return 1.0 / n; }
int bytes() { return sizeof(decltype(spacing(2))); }
