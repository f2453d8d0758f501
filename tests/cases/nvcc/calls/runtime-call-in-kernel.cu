// build: nvcc -std=c++17
// about: A kernel calls a runtime function that only the host has.
__global__ void restart(int* flag) {
  if (*flag) cudaDeviceReset();  // expect: error host-call-in-device-code
}
