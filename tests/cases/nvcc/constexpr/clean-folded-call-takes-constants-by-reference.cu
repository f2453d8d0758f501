// build: nvcc -std=c++17
// about: A call with only constants for arguments is folded, so nothing refers to them.
struct Vec { float x; };
__host__ __device__ constexpr Vec operator+(const Vec &a, const Vec &b) { return {a.x + b.x}; }
constexpr Vec gravity{9.8f};
__global__ void fall(Vec *out) { *out = gravity + gravity; }
