// build: nvcc -std=c++17 -rdc=true
// about: A launch in another file keeps the kernel, and so what it calls is needed.
int shade(int v) { return v; }
