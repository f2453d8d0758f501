// build: nvcc -std=c++17
// about: A host constant gets its value only after the kernel that reads it.
extern const int most;
__global__ void cap(int *v) { *v = most; }  // expect: error host-variable-in-device-code
const int most = 8;
