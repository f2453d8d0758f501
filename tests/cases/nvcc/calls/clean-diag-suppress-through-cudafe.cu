// build: nvcc -std=c++17 -Xcudafe --diag_suppress=20012
// about: The older spelling that Eigen's users pass.
struct Extent {
  int rows, cols;
  __host__ __device__ Extent() = default;
};
__global__ void area(Extent e, int* out) { *out = e.rows * e.cols; }
