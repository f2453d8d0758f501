// build: nvcc -std=c++17
// about: A pragma may name the warning.
#pragma nv_diag_suppress esa_on_defaulted_function_ignored
struct Point { float x; __host__ __device__ Point() = default; };
