// build: nvcc -std=c++17
// about: nvcc checks a branch of `if constexpr` only in an instantiation that it makes on the spot.
__device__ int mix(int v) { return v + 1; }
template <class T> T unused(T v) { if constexpr (sizeof(int) == 4) return mix(1); else return v; }
template <class T> __host__ __device__ T later(T v) { if constexpr (sizeof(T) == 2) return mix(2); else return v; }
template <class T> __host__ __device__ auto deduced(T) { if constexpr (sizeof(T) == 2) return mix(3); else return 1; } // expect: error device-call-in-host-code
template <class T> __host__ __device__ T after(T v) { if constexpr (sizeof(T) == 2) return v; return mix(4); } // expect: error device-call-in-host-code
__global__ void use(short *v) { *v = later(*v) + deduced(*v); }
