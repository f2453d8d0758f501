// build: nvcc -std=c++17
// about: nvcc folds a read through an address that is taken on the spot.
struct Stencil { int weights[2], radius; };
constexpr int limits[] = {1, 2}, grid[2][2] = {{1, 2}, {3, 4}}, depth = 3;
constexpr Stencil tent{{1, 2}, 3};
__global__ void first(int *out) { *out = *limits + *(limits + 1) + *&limits[1] + **grid; }
__global__ void second(int *out) { *out = *&depth + *tent.weights + (&tent)->radius; }
