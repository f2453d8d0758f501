// build: nvcc -std=c++17
// about: The host pass instantiates no device code, so a template there may call an overload from under __CUDA_ARCH__.
struct Half { short bits; };
#ifdef __CUDA_ARCH__
__device__ Half load(const Half *from) { return *from; }
#endif
__device__ int load(const int *from) { return *from; }

template <class T> __host__ __device__ T fetch(const T *from) { return load(from); }
template <class T> __device__ T first(const T *from) { return load(from); }
template <class T> __global__ void copy(const T *from, T *to) { to[0] = load(from); }
__global__ void gather(const Half *from, Half *to) { to[0] = first(from); to[1] = fetch(from); }
void run(Half *values) { copy<<<1, 1>>>(values, values); }
