// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: The relaxed flag opens a constexpr function to the other side, in both directions.
__device__ constexpr int lanes() { return 32; } // hover: lanes = __host__ __device__
struct Size { int n; constexpr int padded() const { return n + 1; } }; // hover: padded = __host__ __device__
int plain() { return lanes(); } // hover: plain = __host__
