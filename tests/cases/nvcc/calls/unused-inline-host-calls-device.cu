// build: nvcc -std=c++17
// about: A host function that calls the device is an error even if it is inline and unused.
__device__ int lane();
inline int first_lane() {
  return lane();  // expect: error device-call-in-host-code
}
