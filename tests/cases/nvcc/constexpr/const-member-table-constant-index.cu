// build: nvcc -std=c++17
// about: A table that is const, and not constexpr, does not fold.
struct Stencil { static const int weights[2]; };
const int Stencil::weights[2] = {1, -1};
__global__ void last(int *out) { *out = Stencil::weights[1]; }  // expect: error host-variable-in-device-code
