// build: nvcc -std=c++17 --extended-lambda
// about: One named capture is by reference, in a lambda that a macro annotates.
#define GPU_LAMBDA __host__ __device__
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells, float scale) {
  each<<<1, 32>>>([cells, &scale] GPU_LAMBDA (int i) { cells[i] *= scale; });  // expect: error reference-capture
}
