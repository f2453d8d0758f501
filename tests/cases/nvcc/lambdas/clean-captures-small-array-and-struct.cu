// build: nvcc -std=c++17 --extended-lambda
// about: Arrays of low rank and namespace-scope types are captured by value.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
namespace { struct Offset { int x, y; }; }
void run(float* cells) {
  float weights[2][2] = {{1, 2}, {3, 4}};
  Offset offset{1, 0};
  each<<<1, 32>>>([=] __device__ (int i) { cells[i] = weights[offset.x][offset.y]; });
}
