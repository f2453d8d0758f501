// build: nvcc -std=c++17
// about: The host's address of a __device__ variable is that of its shadow.
__device__ int hits;
__global__ void bump(int* counter) { ++*counter; }
void run() {
  bump<<<1, 1>>>(&hits);  // expect: hazard device-address-on-host
}
