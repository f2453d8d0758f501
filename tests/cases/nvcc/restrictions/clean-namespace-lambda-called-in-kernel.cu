// build: nvcc -std=c++17
// about: In the faulty twin, a kernel calls a lambda of namespace scope, which is host code. Here the lambda is in the kernel.
__global__ void use(int *v) { auto twice = [](int v) { return 2 * v; }; *v = twice(*v); }
