// build: nvcc -std=c++17 --extended-lambda
// about: Static members and type names do not capture this.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
struct Field {
  using Real = float;
  static constexpr Real decay = 0.5f;
  Real* unused;
  __device__ static Real damped(Real v) { return v * decay; }
  void step(Real* cells) {
    each<<<1, 32>>>([=] __device__ (int i) { cells[i] = damped(cells[i]) + Real(decay); });
  }
};
void run(float* cells) { Field{}.step(cells); }
