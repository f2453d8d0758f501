// build: nvcc -std=c++17
// about: In the faulty twin, a device function with a deduced type is named in an alias, a base, a signature and a constexpr device function. Here only device bodies name it, or the name depends on a template parameter.
__device__ auto lane(int n) { return n; }
__device__ int inside() {
    struct Local { decltype(lane(1)) n; };
    return sizeof(Local) + [](decltype(lane(1)) n) { return lane(n); }(1);
}
template <class T> struct Result { using type = decltype(lane(T())); };
template <class T> __device__ auto pass(T v) -> decltype(lane(v)) { return lane(v); }
#ifdef __CUDA_ARCH__
using Lane = decltype(lane(1));
#endif
