// build: nvcc -std=c++17
// about: A __constant__ variable cannot be an automatic local.
__global__ void weigh(float* v) {
  __constant__ float weights[2] = {1, 2};  // expect: error invalid-memory-space
  *v *= weights[threadIdx.x];
}
