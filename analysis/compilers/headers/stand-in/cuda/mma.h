// Stands in for the tensor cores' warp matrix functions.
#pragma once
#pragma clang system_header

#include <cuda_bf16.h>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}
template <class T> struct __stored {
    typedef T type;
};
template <> struct __stored<precision::tf32> {
    typedef float type;
};

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef typename __stored<T>::type element_type;
    enum { num_elements = 8, num_storage_elements = 8 };
    element_type x[num_elements];
};

template <class Fragment> __device__ void fill_fragment(Fragment &, const typename Fragment::element_type &);
template <class Fragment, class T> __device__ void load_matrix_sync(Fragment &, const T *, unsigned, layout_t = {});
template <class Fragment, class T> __device__ void store_matrix_sync(T *, const Fragment &, unsigned, layout_t);
template <class D, class A, class B, class C>
__device__ void mma_sync(D &, const A &, const B &, const C &, bool = false);
__device__ float __float_to_tf32(float);

} // namespace wmma
} // namespace nvcuda
