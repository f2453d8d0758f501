// build: nvcc -std=c++17
// about: A kernel's specialization is a kernel, whether or not it says so.
template <class T> __global__ void fill(T *v) { *v = 0; }
template <> void fill<int>(int *v) { *v = threadIdx.x; }
void run(int *v) { fill<<<1, 1>>>(v); }
