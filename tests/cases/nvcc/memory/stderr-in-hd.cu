// build: nvcc -std=c++17
// about: The call is only warned of, but stderr is a host variable, which is an error. One change mends both.
#include <cstdio>
__host__ __device__ void complain() { fprintf(stderr, "negative\n"); }  // expect: error host-variable-in-device-code
