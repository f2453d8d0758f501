// build: nvcc -std=c++17
// about: A kernel calls a host function through a constexpr pointer.
float soften(float v) { return v / 2; }
constexpr float (*filter)(float) = soften;
__global__ void apply(float *v) { *v = filter(*v); }  // expect: error host-call-in-device-code
