// build: nvcc -std=c++17
// about: A device function writes to a host variable.
static int calls;
__device__ void note_call() {
  ++calls;  // expect: error host-variable-in-device-code
}
