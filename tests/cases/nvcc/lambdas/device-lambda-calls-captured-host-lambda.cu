// build: nvcc -std=c++17 --extended-lambda
// about: A device lambda calls a plain lambda that it captured.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells) {
  auto halve = [](float v) { return v / 2; };  // allow
  each<<<1, 32>>>([=] __device__ (int i) {  // allow
    cells[i] = halve(cells[i]);  // expect: error extended-lambda-restriction
  });
}
