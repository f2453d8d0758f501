// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: In the faulty twin, a kernel computes with __float128. Here only the host does.
void halve(double *v) { __float128 wide = *v; *v = wide / 2; }
