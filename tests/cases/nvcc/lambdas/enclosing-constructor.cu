// build: nvcc -std=c++17 --extended-lambda
// about: A constructor has no address, so it cannot enclose an extended lambda.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
struct Field {
  explicit Field(float* cells) {
    each<<<1, 32>>>([=] __device__ (int i) { cells[i] = 0; });  // expect: error extended-lambda-restriction
  }
};
void run(float* cells) { Field field(cells); }
