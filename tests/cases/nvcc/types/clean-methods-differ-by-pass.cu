// build: nvcc -std=c++17
// about: Members that take no space may differ by pass.
struct Point {
  float x, y;
#ifdef __CUDA_ARCH__
  __device__ float lane_offset() const { return x + threadIdx.x; }
#else
  void print() const;
#endif
};
__global__ void store(Point p, float* out) { *out = p.x + p.y; }
void run(float* out) { store<<<1, 1>>>(Point{1, 2}, out); }
