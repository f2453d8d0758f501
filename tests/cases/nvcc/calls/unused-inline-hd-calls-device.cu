// build: nvcc -std=c++17
// about: A host-device function's device call is an error even if nothing uses it.
__device__ int lane();
inline __host__ __device__ int next_lane() {
  return lane() + 1;  // expect: error device-call-in-host-code
}
