// build: nvcc -std=c++17
// about: In the faulty twin, a kernel computes with __float128, which came with sm_100. Here only the host does.
void halve(double *v) { __float128 wide = *v; *v = wide / 2; }
