// build: nvcc -std=c++17
// about: A kernel's argument is built by a host constructor and copied trivially.
int default_pitch();
struct View {
  float* data;
  int pitch = default_pitch();
  explicit View(float* d) : data(d) {}
  __device__ float& operator()(int x, int y) const { return data[y * pitch + x]; }
};
__device__ void clear_one(View view) { view(threadIdx.x, blockIdx.x) = 0; }
__global__ void clear(View view) {
  View copy = view;
  clear_one(copy);
}
void run(float* data) { clear<<<4, 32>>>(View(data)); }
