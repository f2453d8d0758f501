// build: nvcc -std=c++17
// about: nvcc needs the body to know the type, and so checks it, as it does in whatever that body needs at once.
__device__ int lane(int x) { return x; }
template <class T> __host__ __device__ auto of(T x) { return lane(x); } // expect: error device-call-in-host-code
template <class T> __device__ auto twice(T x) { return 2 * of(x); } // allow
__global__ void read(int *v) { *v = twice(*v); } // allow
