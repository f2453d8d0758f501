// build: nvcc -std=c++17
// about: Device code has no thread_local.
__global__ void count(int* out) {
  thread_local int calls;  // expect: error unsupported-in-device-code
  *out = ++calls;
}
