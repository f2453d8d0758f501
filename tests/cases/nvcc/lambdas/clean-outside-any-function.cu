// build: nvcc -std=c++17 --extended-lambda
// about: nvcc accepts a device lambda at namespace scope, where it is not an extended lambda.
auto soften = [] __device__ (float x) { return 0.5f * x; };
