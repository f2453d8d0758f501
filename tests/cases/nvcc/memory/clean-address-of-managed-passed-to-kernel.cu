// build: nvcc -std=c++17
// about: A managed variable has one address for both sides.
__managed__ int hits;
__global__ void bump(int* counter) { ++*counter; }
int run() {
  bump<<<1, 1>>>(&hits);
  cudaDeviceSynchronize();
  return hits;
}
