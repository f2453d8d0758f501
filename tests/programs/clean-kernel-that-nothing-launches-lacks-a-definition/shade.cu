// build: nvcc -std=c++17 -rdc=true
// about: nvlink removes a kernel that no host code names before it resolves symbols.
int shade(int v) { return v; }
