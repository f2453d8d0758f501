// build: nvcc -std=c++17
// about: A kernel's local has a host-only destructor.
struct Scope {
  int* depth;
  __device__ explicit Scope(int* d) : depth(d) { ++*depth; }
  ~Scope() { --*depth; }
};
__global__ void descend(int* depth) {
  Scope scope(depth);  // expect: error host-call-in-device-code
}
