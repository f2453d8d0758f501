// build: nvcc -std=c++17
// about: A launch from a kernel needs separate compilation.
__global__ void child(int* v) { *v = 1; }
__global__ void parent(int* v) {
  child<<<1, 1>>>(v);  // expect: error launch-in-device-code
}
