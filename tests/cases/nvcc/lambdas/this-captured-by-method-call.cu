// build: nvcc -std=c++17 --extended-lambda
// about: Calling a method captures the host's this.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
struct Field {
  float decay;
  __device__ float damped(float v) const { return v * decay; }
  void step(float* cells) {
    each<<<1, 32>>>([=] __device__ (int i) {  // allow
      cells[i] = damped(cells[i]);  // expect: hazard host-this-capture
    });
  }
};
void run(float* cells) { Field{0.5f}.step(cells); }
