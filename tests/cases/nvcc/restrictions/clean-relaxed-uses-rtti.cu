// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: In the faulty twin, a kernel runs a constexpr host function that uses dynamic_cast. Here it uses static_cast.
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
struct Disc : Shape { int radius; };
template <class S> constexpr int radius_of(S *shape) { return static_cast<Disc *>(shape)->radius; }
__global__ void measure(Shape *shape, int *out) { *out = radius_of(shape); }
