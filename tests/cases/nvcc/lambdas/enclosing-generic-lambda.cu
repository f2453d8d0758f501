// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda inside a generic lambda.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells) {
  auto clear = [](auto* values) {  // allow
    each<<<1, 32>>>([=] __device__ (int i) { values[i] = 0; });  // expect: error extended-lambda-restriction
  };
  clear(cells);  // allow
}
