// build: nvcc -std=c++17 --extended-lambda
// about: A global is not captured, so the device reads the host's variable.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
float gain = 2;
void run(float* cells) {
  each<<<1, 32>>>([=] __device__ (int i) {
    cells[i] *= gain;  // expect: error host-variable-in-device-code
  });
}
