// build: nvcc -std=c++17
// about: A kernel launches itself, without separate compilation.
__global__ void descend(int depth) { if (depth) descend<<<1, 1>>>(depth - 1); }  // expect: error launch-in-device-code
