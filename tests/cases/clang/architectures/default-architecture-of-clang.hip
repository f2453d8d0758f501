// build: clang++ -x hip -std=c++17
// about: With no architecture, clang builds for gfx906.
#include <hip/hip_runtime.h>
__global__ void add(double *sum) { __builtin_amdgcn_flat_atomic_fadd_f64(sum, 1); } // expect: error unavailable-on-target
