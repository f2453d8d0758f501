// build: nvcc -std=c++17
// about: A call that does not depend on the template's parameter is checked as in a plain function.
__device__ int lane() { return threadIdx.x; }
template <class T> __host__ __device__ T offset(T v) {
  return v + lane();  // expect: error device-call-in-host-code
}
__global__ void shift(int* v) { *v = offset(*v); }  // allow
