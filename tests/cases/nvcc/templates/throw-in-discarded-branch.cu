// build: nvcc -std=c++17
// about: nvcc rejects the throw though this instantiation discards it.
template <bool Checked> __device__ int at(int i) {
  if constexpr (Checked) throw i; // expect: error exception-in-device-code
  return i;
}
__global__ void read(int *v) { *v = at<false>(1); } // allow
