// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A kernel runs a constexpr host function that uses dynamic_cast.
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
struct Disc : Shape { int radius; };
template <class S> constexpr int radius_of(S *shape) { return dynamic_cast<Disc *>(shape)->radius; }  // expect: hazard relaxed-constexpr-host-code
__global__ void measure(Shape *shape, int *out) { *out = radius_of(shape); }
