// build: nvcc -std=c++17 -rdc=true
// about: Under separate compilation, a device function whose address is taken has a parameter of incomplete type.
struct Mesh;
__device__ void refine(Mesh);
__device__ auto *step = refine;  // gap: missed hazard
