// build: nvcc -std=c++17
// about: CUB's algorithms write their results on the device.
#include <cub/device/device_reduce.cuh>
int *on_device() { int *cells; cudaMalloc(&cells, 4096); return cells; }
void result_on_the_stack() { size_t size = 4096; int sum; cub::DeviceReduce::Sum(on_device(), size, on_device(), &sum, 4); } // expect: hazard host-memory-in-device-code
void result_on_the_device() { size_t size = 4096; cub::DeviceReduce::Sum(on_device(), size, on_device(), on_device(), 4); }
