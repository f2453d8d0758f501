// build: nvcc -std=c++17
// about: Device functions are called through a pointer that device code took.
__device__ float halve(float v) { return v / 2; }
__device__ float negate(float v) { return -v; }
template <float (*Op)(float)> __global__ void map(float* v) { *v = Op(*v); }
__global__ void choose(float* v, bool first) {
  float (*op)(float) = first ? halve : negate;
  *v = op(*v);
}
void run(float* v) { map<halve><<<1, 1>>>(v); }
