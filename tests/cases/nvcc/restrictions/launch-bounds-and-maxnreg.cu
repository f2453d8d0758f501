// build: nvcc -std=c++17
// about: A kernel has both __launch_bounds__ and __maxnreg__.
__global__ void __launch_bounds__(128) __maxnreg__(32) step(int *v) { *v = 1; }  // expect: error invalid-kernel-declaration
