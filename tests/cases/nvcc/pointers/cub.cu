// build: nvcc -std=c++17
// about: CUB's algorithms write their results on the device.
#include <cub/device/device_reduce.cuh>
int *on_device() { int *cells; cudaMalloc(&cells, 4096); return cells; }
void result_on_the_stack() { size_t size = 4096; int sum; cub::DeviceReduce::Sum(on_device(), size, on_device(), &sum, 4); } // expect: hazard host-memory-in-device-code
void result_on_the_device() { size_t size = 4096; cub::DeviceReduce::Sum(on_device(), size, on_device(), on_device(), 4); }
void size_query() { size_t size; int unused; void *scratch = nullptr; cub::DeviceReduce::Sum(scratch, size, &unused, &unused, 4); }
void late_result(void *scratch, size_t size, int *v) { int runs; cub::DeviceReduce::ReduceByKey(scratch, size, v, v, v, v, &runs, cuda::std::plus<>{}, 4); } // expect: hazard host-memory-in-device-code
