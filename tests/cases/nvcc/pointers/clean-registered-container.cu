// build: nvcc -std=c++17
// about: Memory that is registered in one function, and used in another.
#include <vector>
__global__ void clear(float *cells) { *cells = 0; }
struct Stage {
  std::vector<float> cells = std::vector<float>(1024);
  Stage() { cudaHostRegister(cells.data(), 4096, cudaHostRegisterDefault); }
  void step() { clear<<<1, 1>>>(cells.data()); }
};
void staged() { Stage().step(); }
