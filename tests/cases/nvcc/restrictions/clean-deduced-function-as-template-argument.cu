// build: nvcc -std=c++17
// about: A device function with a deduced type may be a kernel's template argument.
__device__ auto halve(float v) { return v / 2; }
template <auto Step> __global__ void apply(float *v) { *v = Step(*v); }
void run(float *v) { apply<halve><<<1, 1>>>(v); }
