// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A constexpr function reads a host variable, and the kernel traps.
int bias = 3;  // allow
constexpr int biased(int n) {
  return n > 0 ? n + bias : 0;  // allow
}
__global__ void adjust(int* v) {
  *v = biased(*v);  // expect: hazard relaxed-constexpr-host-code
}
