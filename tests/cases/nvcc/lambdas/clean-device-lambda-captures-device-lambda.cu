// build: nvcc -std=c++17 --extended-lambda
// about: Extended lambdas may capture one another.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells) {
  auto halve = [] __device__ (float v) { return v / 2; };
  each<<<1, 32>>>([=] __device__ (int i) { cells[i] = halve(cells[i]); });
}
