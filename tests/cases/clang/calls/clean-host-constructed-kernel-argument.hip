// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel's argument is built by a host constructor and copied trivially.
#include <hip/hip_runtime.h>
int default_pitch();
struct View {
  float* data;
  int pitch;
  explicit View(float* d) : data(d), pitch(default_pitch()) {}
  __device__ float& operator()(int x, int y) const { return data[y * pitch + x]; }
};
__global__ void clear(View view) {
  View copy = view;
  copy(threadIdx.x, blockIdx.x) = 0;
}
void run(float* data) { clear<<<default_pitch(), 64>>>(View(data)); }
