// build: nvcc -std=c++17
// about: In the faulty twin, a kernel computes with GCC's vector extension. Here only the host computes with it.
typedef float Lanes __attribute__((vector_size(16)));
void add(Lanes *v) { v[0] = v[1] + v[2]; }
