// build: nvcc -std=c++17 --extended-lambda
// about: [=] copies what a reference refers to.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
struct Params { float scale; int count; };
void run(float* const& cells, const Params& params) {
  each<<<1, 32>>>([=] __device__ (int i) { if (i < params.count) cells[i] *= params.scale; });
}
