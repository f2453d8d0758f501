// build: nvcc -std=c++17
// about: The copy gets the device's virtual table, so the call works.
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
__device__ int sides_of(const Shape &shape) { return shape.sides(); }
__global__ void count(Shape shape, int *out) { Shape copy = shape; *out = sides_of(copy); }
void run(int *out) { count<<<1, 1>>>(Shape{}, out); }
