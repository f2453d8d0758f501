// build: nvcc -std=c++17
// about: Since CUDA 13 a kernel template that is launched here must be defined here (warning 20280), or the link fails.
template <class Real> __global__ void project(Real* field); // expect: warning needs-separate-compilation
void project_all(float* field) { project<<<1, 32>>>(field); } // allow
