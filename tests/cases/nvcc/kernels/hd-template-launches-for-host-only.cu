// build: nvcc -std=c++17
// about: A host-device template is compiled for the device although only the host uses it.
__global__ void clear(float* v) { *v = 0; }
template <class T> __host__ __device__ void reset(T* v) {
  clear<<<1, 1>>>(v);  // expect: error launch-in-device-code
}
void run(float* v) { reset(v); }  // allow
