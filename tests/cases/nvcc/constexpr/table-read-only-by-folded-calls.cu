// build: nvcc -std=c++17
// about: A constexpr function whose calls are all constant gets no device code.
constexpr int steps[] = {1, 2, 4}, leaps[] = {8, 16};
__device__ constexpr int step(int level) { return steps[level]; }
struct Stride { int size; __device__ constexpr Stride(int level) : size(step(level)) {} };
__device__ constexpr int leap(int level) { return leaps[level]; } // expect: error host-variable-in-device-code
template <int Level> __global__ void walk(int *out) { *out = step(Level) + Stride(1).size + leap(0) + leap(*out); }
void start(int *out) { walk<2><<<1, 1>>>(out); }
