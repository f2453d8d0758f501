// build: nvcc -std=c++20 --extended-lambda --expt-relaxed-constexpr
// about: In C++20 a vector's operator[] is constexpr, so the relaxed flag lets a device lambda index the host's heap.
#include <vector>
template <class Body> __global__ void each_index(Body body) { body(threadIdx.x); }

int main() {
  int *out, last = 0;
  cudaMalloc(&out, 3 * sizeof(int));
  std::vector<int> order{2, 0, 1};
  each_index<<<1, 3>>>([=] __device__(int i) { out[i] = order[i]; }); // expect: hazard host-memory-in-device-code
  return cudaMemcpy(&last, out + 2, sizeof last, cudaMemcpyDeviceToHost) != cudaSuccess || last != 1;
}
