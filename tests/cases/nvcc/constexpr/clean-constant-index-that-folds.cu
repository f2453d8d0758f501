// build: nvcc -std=c++17
// about: A constant index folds into a static member table, a local's initializer, and a field of an element.
struct Stencil { static constexpr int weights[3] = {1, -2, 1}; };
struct Offset { int x, y; };
constexpr int primes[] = {2, 3, 5};
constexpr Offset neighbours[] = {{0, 1}, {1, 0}};
__global__ void centre(int *v) { *v *= Stencil::weights[1]; }
__global__ void first(int *v) { int prime = primes[0]; *v *= prime; }
__global__ void step(int *v) { *v *= neighbours[0].y; }
