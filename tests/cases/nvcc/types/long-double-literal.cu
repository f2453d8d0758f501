// build: nvcc -std=c++17
// about: A long double literal is warned of, like a variable.
__global__ void twice(double *v) { *v *= 2.0L; }  // expect: warning long-double-in-device-code
