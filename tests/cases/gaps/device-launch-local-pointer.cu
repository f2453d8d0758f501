// build: nvcc -std=c++17 -rdc=true
// about: A launch from the device passes the address of a local.
__global__ void child(int *v) { *v = 1; }
__global__ void parent(int *v) { int local; child<<<1, 1>>>(&local); }  // gap: missed warning
