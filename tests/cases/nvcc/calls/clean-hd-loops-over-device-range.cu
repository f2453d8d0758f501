// build: nvcc -std=c++17
// about: nvcc does not check the calls of a range-based for in host-device code, and only a kernel runs this one.
struct Lanes { int lane; __device__ const int *begin() const { return &lane; } __device__ const int *end() const { return &lane + 1; } };
__host__ __device__ inline void add(int *sum) { for (int lane : Lanes{1}) *sum += lane; }
__global__ void total(int *sum) { add(sum); }
