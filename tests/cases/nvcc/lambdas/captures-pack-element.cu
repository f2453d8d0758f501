// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda cannot capture an element of a parameter pack.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class... Values> void store_sum(int* out, Values... values) {
  each<<<1, 1>>>([=] __device__ (int i) { out[i] = (values + ...); });  // expect: error extended-lambda-restriction
}
void run(int* out) { store_sum(out, 1, 2); }  // allow
