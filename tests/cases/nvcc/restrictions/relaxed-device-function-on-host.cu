// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: The host runs a constexpr device function that reads a device variable.
__device__ int left;
constexpr __device__ int side(bool first) { return first ? 0 : left; }  // expect: hazard device-variable-in-host-code
void get(int *out) { *out = side(*out); }
