// build: nvcc -std=c++17
// about: nvcc only warns although a kernel reaches the host call.
float table_lookup(int i);
struct Curve {
  __host__ __device__ float at(int i) const;
};
__host__ __device__ float Curve::at(int i) const {
  return table_lookup(i);  // expect: warning host-call-in-host-device-code
}
__global__ void sample(Curve curve, float* out) { out[threadIdx.x] = curve.at(threadIdx.x); }  // allow
