// build: nvcc -cubin
// about: A device-only build has every check of the device pass.
int seed();
__global__ void fill(int *p) { *p = seed(); } // expect: error host-call-in-device-code
