// The groups of threads, and their collectives.
#pragma once
#pragma clang system_header

#include <xspaced/vectors.h>

namespace cooperative_groups {

class thread_group {
  public:
    __device__ void sync() const;
    __device__ unsigned size() const, num_threads() const, thread_rank() const;
    __device__ bool is_valid() const;
};

class thread_block : public thread_group {
  public:
    static __device__ dim3 group_index(), thread_index(), group_dim(), dim_threads();
};

class grid_group : public thread_group {
  public:
    static __device__ unsigned long long size(), num_threads(), thread_rank(), num_blocks(), block_rank();
    static __device__ dim3 group_dim(), dim_blocks(), block_index();
};

class __warp_group : public thread_group {
  public:
    template <class T> __device__ T shfl(T, int lane) const;
    template <class T> __device__ T shfl_up(T, unsigned delta) const;
    template <class T> __device__ T shfl_down(T, unsigned delta) const;
    template <class T> __device__ T shfl_xor(T, unsigned mask) const;
    template <class T> __device__ unsigned match_any(T) const;
    template <class T> __device__ unsigned match_all(T, int &) const;
    __device__ int any(int) const, all(int) const;
    __device__ unsigned ballot(int) const, meta_group_rank() const, meta_group_size() const;
};

class coalesced_group : public __warp_group {};

template <unsigned Size, class Parent = void> class thread_block_tile : public __warp_group {
  public:
    template <class Other> __device__ thread_block_tile(const thread_block_tile<Size, Other> &);
    static __device__ constexpr unsigned size() { return Size; }
    static __device__ constexpr unsigned num_threads() { return Size; }
};

template <unsigned BlockSize = 1024> struct block_tile_memory {};

__device__ thread_block this_thread_block();
template <unsigned BlockSize> __device__ thread_block this_thread_block(block_tile_memory<BlockSize> &);
__device__ grid_group this_grid();
__device__ coalesced_group coalesced_threads();
__device__ thread_block_tile<1> this_thread();
__device__ thread_group tiled_partition(const thread_group &, unsigned size);
template <unsigned Size, class Parent> __device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &);
__device__ coalesced_group binary_partition(const __warp_group &, bool), labeled_partition(const __warp_group &, int);
template <class Group> __device__ void sync(const Group &);

#define XSPACED_COMBINER(name)                                                                                         \
    template <class T> struct name {                                                                                   \
        __device__ T operator()(T, T) const;                                                                           \
    };
XSPACED_COMBINER(plus)
XSPACED_COMBINER(less)
XSPACED_COMBINER(greater)
XSPACED_COMBINER(bit_and)
XSPACED_COMBINER(bit_or)
XSPACED_COMBINER(bit_xor)

// The bodies are there to show that the operation runs on the device.
#define XSPACED_COLLECTIVE(name)                                                                                       \
    template <class Group, class T, class Operation = plus<T>>                                                         \
    __device__ T name(const Group &, T value, Operation operation = {}) {                                              \
        return operation(value, value);                                                                                \
    }
XSPACED_COLLECTIVE(reduce)
XSPACED_COLLECTIVE(inclusive_scan)
XSPACED_COLLECTIVE(exclusive_scan)

} // namespace cooperative_groups
