// build: nvcc -std=c++17
// about: nvcc takes a const float, and a static member that is named through a reference, for constants.
const float scale = 4;
struct Tile { static constexpr int rows = 3; };
__device__ int scaled(int i) { int cells[(int)scale] = {}; return cells[i]; }
__device__ int member(Tile &tile, int i) { int cells[tile.rows]; cells[i] = 1; return cells[0]; }
