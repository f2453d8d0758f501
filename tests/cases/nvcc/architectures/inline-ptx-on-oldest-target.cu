// build: nvcc -std=c++17 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
// about: Inline PTX needs sm_80, and the build also targets sm_75; ptxas names a line of the PTX.
__global__ void drain(int* done) {
  asm volatile("cp.async.wait_all;"); // expect: error unavailable-on-target
  *done = 1;
}
