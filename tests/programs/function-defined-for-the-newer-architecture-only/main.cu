// build: nvcc -std=c++17 -rdc=true -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
// about: The link for sm_75 lacks it.
__device__ int lanes();
__global__ void count(int *p) { *p = lanes(); } // expect: error missing-device-definition
