// build: nvcc -std=c++17 -rdc=true
// about: In the faulty twin, under separate compilation, a device function whose address is taken has a parameter of incomplete type. Here the type is complete.
struct Mesh { int cells; };
__device__ void refine(Mesh);
__device__ auto *step = refine;
