// build: nvcc -std=c++17
// about: An explicit specialisation may have another space than its template.
template <class T> T limit() { return T(100); }
template <> __device__ float limit<float>() { return 1.0f; }
__global__ void saturate(float* v) { *v = limit<float>(); }
int host_limit() { return limit<int>(); }
