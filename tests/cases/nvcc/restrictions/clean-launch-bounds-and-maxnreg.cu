// build: nvcc -std=c++17
// about: In the faulty twin, a kernel has both __launch_bounds__ and __maxnreg__. Here it has one.
__global__ void __launch_bounds__(128) step(int *v) { *v = 1; }
