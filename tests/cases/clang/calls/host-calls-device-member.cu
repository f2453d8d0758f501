// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: Host code calls a device member.
#include <cuda_runtime.h>
struct Grid {
  int width;
  __device__ int index(int x, int y) const { return y * width + x; }
};
int centre(const Grid& grid) {
  return grid.index(grid.width / 2, 0);  // expect: error device-call-in-host-code
}
