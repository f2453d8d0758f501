// build: nvcc -std=c++17
// about: A silenced warning comes back after the pop.
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20012
struct Quiet {
  __host__ __device__ Quiet() = default;
};
#pragma nv_diagnostic pop
struct Loud {
  __host__ __device__ Loud() = default;  // expect: warning ignored-specifier
};
