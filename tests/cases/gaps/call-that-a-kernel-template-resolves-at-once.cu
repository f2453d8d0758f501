// build: nvcc -std=c++17
// about: The call depends on no parameter of the kernel, so nvcc instantiates and checks its callee as it reads it.
struct Lane { __device__ int id() const { return 1; } };
template <class T> __host__ __device__ auto id_of(T t) { return t.id(); } // gap: missed error
template <class T> __global__ void read(T *out) { *out = id_of(Lane{}); }
void run(int *out) { read<<<1, 1>>>(out); }
