// build: nvcc -std=c++17
// about: A device destructor implicitly runs a member's host-only destructor.
struct Buffer {
  int* data;
  ~Buffer() { data = nullptr; }
};
struct Stage {
  Buffer buffer;  // allow
  __device__ ~Stage() {}  // expect: error host-call-in-device-code
};
__global__ void finish(Stage* stage) { stage->~Stage(); }  // allow
