// build: nvcc -std=c++17
// about: Only a constexpr pointer folds, and a volatile constant never does.
const char *const title = "wave";
const volatile int revision = 1;
__global__ void initial(char *out) { *out = title[0]; }  // expect: error host-variable-in-device-code
__global__ void version(int *out) { *out = revision; }  // expect: error host-variable-in-device-code
