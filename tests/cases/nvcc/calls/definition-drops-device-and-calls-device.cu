// build: nvcc -std=c++17
// about: A definition that drops __device__ is warned of, and its device calls are not checked.
__device__ int one() { return 1; }
__device__ int next(int v);  // allow
int next(int v) {  // expect: warning conflicting-execution-spaces
  return v + one();
}
__global__ void step(int *v) { *v = next(*v); }
