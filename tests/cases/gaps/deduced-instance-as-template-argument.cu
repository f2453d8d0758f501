// build: nvcc -std=c++17
// about: A device function with a deduced type may be a kernel's template argument, but not an instance of such a template.
template <class T> __device__ auto negate(T v) { return -v; }
template <auto Function> __global__ void apply(float *v) { *v = Function(*v); }
void run(float *v) { apply<negate<float>><<<1, 1>>>(v); } // gap: missed error
