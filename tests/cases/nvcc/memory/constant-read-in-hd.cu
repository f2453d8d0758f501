// build: nvcc -std=c++17
// about: A host-device function reads a __constant__ variable.
__constant__ float gravity;
__host__ __device__ float weight(float mass) {
  return mass * gravity;  // expect: warning device-variable-in-host-code
}
__global__ void weigh(float* v) { *v = weight(*v); }
