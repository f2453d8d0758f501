// build: nvcc -std=c++17
// about: The pointer holds device memory, but is itself a host variable.
float* device_cells;
__global__ void clear() {
  device_cells[threadIdx.x] = 0;  // expect: error host-variable-in-device-code
}
