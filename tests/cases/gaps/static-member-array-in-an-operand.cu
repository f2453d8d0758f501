// build: nvcc -std=c++17
// about: nvcc folds this element where it stands alone, and not as an operand.
struct Stencil { int weights[2]; };
struct Filters { static constexpr Stencil tent{{1, 2}}; };
__global__ void read(int *v) { *v = *v + Filters::tent.weights[1]; } // gap: missed error
