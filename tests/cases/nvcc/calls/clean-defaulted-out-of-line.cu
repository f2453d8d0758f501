// build: nvcc -std=c++17
// about: An annotation counts on a member that is defaulted after its first declaration.
struct Extent {
  int rows, cols;
  __host__ __device__ Extent();
};
__host__ __device__ Extent::Extent() = default;
__global__ void measure(int* out) {
  Extent e;
  e.rows = 2;
  *out = e.rows;
}
