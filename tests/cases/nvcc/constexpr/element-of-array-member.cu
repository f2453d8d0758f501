// build: nvcc -std=c++17
// about: nvcc folds a constant's scalar members, and the elements of its arrays only if it is a static member.
struct Stencil { int weights[2], radius; };
constexpr Stencil box{{1, 2}, 3};
struct Filters { static constexpr Stencil tent{{1, 2}, 3}; };
__global__ void fine(int *v) { v[0] = box.radius; v[1] = Filters::tent.weights[1]; }
__global__ void read(int *v) { *v = box.weights[1]; } // expect: error host-variable-in-device-code
