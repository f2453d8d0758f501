// build: nvcc -std=c++17 --extended-lambda
// about: A device lambda may be generic, mutable, and have an init-capture.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells, float scale) {
  each<<<1, 32>>>([=] __device__ (auto i) { cells[i] = 0; });
  each<<<1, 32>>>([cells, twice = 2 * scale] __device__ (int i) mutable { cells[i] = twice += i; });
}
