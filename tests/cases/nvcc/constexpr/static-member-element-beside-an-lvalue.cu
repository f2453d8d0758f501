// build: nvcc -std=c++17
// about: nvcc folds this element after a literal or a result, and not after an lvalue.
struct Stencil { int weights[2]; };
struct Filters { static constexpr Stencil tent{{1, 2}}; static constexpr int taps[] = {1, 2}; };
__global__ void member(int *v) { *v = *v + Filters::tent.weights[1]; } // expect: error host-variable-in-device-code
__global__ void left(int *v, int scale) { *v = Filters::taps[1] * scale; }
__global__ void subscript(int *v) { *v = v[Filters::taps[1]]; } // expect: error host-variable-in-device-code
__global__ void folded(int *v) { *v += 2 * *v * Filters::taps[1] + (1 + Filters::taps[0]); }
__global__ void temporary(int *v) { *v = dim3(*v).x + Filters::taps[1]; }
__global__ void local(int *v) { int weighted = *v * Filters::taps[1]; *v = weighted; }
