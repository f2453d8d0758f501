// build: nvcc -std=c++17
// about: A member's definition keeps the space that its declaration gave it.
struct Grid { __host__ __device__ int cells() const; }; // hover: cells = __host__ __device__
int Grid::cells() const { return 4; } // hover: cells = __host__ __device__
