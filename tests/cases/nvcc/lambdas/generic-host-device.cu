// build: nvcc -std=c++17 --extended-lambda
// about: A host-device extended lambda cannot be generic.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells) {
  each<<<1, 32>>>([=] __host__ __device__ (auto i) { cells[i] = 0; });  // expect: error extended-lambda-restriction
}
