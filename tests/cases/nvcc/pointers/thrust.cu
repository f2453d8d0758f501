// build: nvcc -std=c++17 --extended-lambda
// about: Thrust runs where its policy or its iterators say, whatever the memory is.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <cstdio>
__global__ void clear(int *cells) { *cells = 0; }
struct Store { int *cells; __host__ __device__ void operator()(int index) const { cells[index] = 1; } };

void host_vector() { thrust::host_vector<int> cells(4); clear<<<1, 1>>>(thrust::raw_pointer_cast(cells.data())); } // expect: hazard host-memory-in-device-code
void unwrapped() { thrust::device_vector<int> cells(4); printf("%d", *thrust::raw_pointer_cast(cells.data())); } // expect: hazard device-memory-in-host-code
void host_policy() { thrust::device_vector<int> cells(4); int *raw = cells.data().get(); printf("%d", thrust::reduce(thrust::host, raw, raw + 4)); } // expect: hazard device-memory-in-host-code
void stream_policy() { int cells[4]; thrust::fill(thrust::cuda::par.on(0), cells, cells + 4, 1); } // expect: hazard host-memory-in-device-code
void wrapped_host_memory() { int cells[4]; thrust::device_ptr<int> first(cells); thrust::fill(first, first + 4, 1); } // expect: hazard host-memory-in-device-code
void functor() { thrust::device_vector<int> indexes(1); int cells[4]; thrust::for_each(indexes.begin(), indexes.end(), Store{cells}); } // expect: hazard host-memory-in-device-code
void lambda() { thrust::device_vector<int> indexes(1); int *cells = new int[4]; thrust::for_each(indexes.begin(), indexes.end(), [=] __device__(int index) { cells[index] = 1; }); } // expect: hazard host-memory-in-device-code

void copy_between_sides() { thrust::device_vector<int> cells(4); int copy[4]; thrust::copy(cells.begin(), cells.end(), copy); thrust::copy(copy, copy + 4, cells.begin()); }
void element_by_element() { thrust::device_vector<int> cells(4); cells[0] = 1; int first = cells[0]; printf("%d", first + *cells.begin()); for (int cell : cells) printf("%d", cell); }
void lambda_on_the_host() { int indexes[1]{}, *cells = new int[4]; thrust::for_each(indexes, indexes + 1, [=] __host__ __device__(int index) { cells[index] = 1; }); }
