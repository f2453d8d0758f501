// HIP's vector template, whose operators work on each element.
#pragma once
#pragma clang system_header

template <class T, unsigned Size> struct __hip_elements;
template <class T> struct __hip_elements<T, 1> {
    T x;
};
template <class T> struct alignas(2 * sizeof(T)) __hip_elements<T, 2> {
    T x, y;
};
template <class T> struct __hip_elements<T, 3> {
    T x, y, z;
};
template <class T> struct alignas(4 * sizeof(T)) __hip_elements<T, 4> {
    T x, y, z, w;
};

template <class T, unsigned Size> struct HIP_vector_type : __hip_elements<T, Size> {
    using value_type = T;
    HIP_vector_type() = default;
    template <class... Values, class = decltype(__hip_elements<T, Size>{static_cast<T>(Values())...})>
    __host__ __device__ constexpr HIP_vector_type(Values... values)
        : __hip_elements<T, Size>{static_cast<T>(values)...} {}
    __host__ __device__ HIP_vector_type operator-() const;
};

// Templates, so that a program's own operators win.
#define XSPACED_VECTOR_OPERATOR(op)                                                                                    \
    template <class T, unsigned N, class U>                                                                            \
    __host__ __device__ HIP_vector_type<T, N> &operator op## = (HIP_vector_type<T, N> &, const U &);                   \
    template <class T, unsigned N, class U>                                                                            \
    __host__ __device__ HIP_vector_type<T, N> operator op(const HIP_vector_type<T, N> &, const U &);                   \
    template <class T, unsigned N, class U, class = char[__is_arithmetic(U) ? 1 : -1]>                                 \
    __host__ __device__ HIP_vector_type<T, N> operator op(U, const HIP_vector_type<T, N> &);
XSPACED_VECTOR_OPERATOR(+)
XSPACED_VECTOR_OPERATOR(-)
XSPACED_VECTOR_OPERATOR(*)
XSPACED_VECTOR_OPERATOR(/)
XSPACED_VECTOR_OPERATOR(%)
XSPACED_VECTOR_OPERATOR(&)
XSPACED_VECTOR_OPERATOR(|)
XSPACED_VECTOR_OPERATOR(^)
template <class T, unsigned N>
__host__ __device__ bool operator==(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
template <class T, unsigned N>
__host__ __device__ bool operator!=(const HIP_vector_type<T, N> &, const HIP_vector_type<T, N> &);
