// build: nvcc -std=c++17
// about: A device function is defined with no specifier, and so becomes host-device.
__device__ int lane();
int lane() { return 0; }  // expect: warning conflicting-execution-spaces
