// build: nvcc -std=c++17
// about: braced lists name kernel templates, overloads, and device templates.
template <int N> __global__ void fill(int *out) { *out = N; }
__global__ void clear(int *out) { *out = 0; }
__global__ void clear(float *out) { *out = 0; }
template <int N> __device__ int constant() { return N; }
struct Row { int size; void (*kernel)(int *); };
Row rows[] = {{1, fill<1>}, {2, &fill<2>}, {0, clear}};
__device__ int (*constants[])() = {constant<1>, &constant<2>};
__global__ void pick(int *out) { *out = constants[*out](); }
