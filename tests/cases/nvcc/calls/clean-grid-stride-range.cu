// build: nvcc -std=c++17
// about: A grid-stride range with free begin and end, all on the device.
namespace loops {
struct Cursor {
  int at, step;
  __device__ int operator*() const { return at; }
  __device__ bool operator!=(Cursor last) const { return at < last.at; }
  __device__ Cursor& operator++() { at += step; return *this; }
};
struct GridStride { int count; };
__device__ inline Cursor begin(GridStride) { return {int(blockIdx.x * blockDim.x + threadIdx.x), int(gridDim.x * blockDim.x)}; }
__device__ inline Cursor end(GridStride range) { return {range.count, 0}; }
}
__global__ void clear(int* values, int n) {
  const int offsets[] = {0, 1};
  for (int i : loops::GridStride{n})
    for (int offset : offsets) values[2 * i + offset] = 0;
}
