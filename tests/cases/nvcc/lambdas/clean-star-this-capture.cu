// build: nvcc -std=c++17 --extended-lambda
// about: [*this] copies the object to the device.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
struct Field {
  float* cells;
  float decay;
  __device__ float damped(int i) const { return cells[i] * decay; }
  void step() { each<<<1, 32>>>([*this] __device__ (int i) { cells[i] = damped(i); }); }
};
void run(Field field) { field.step(); }
