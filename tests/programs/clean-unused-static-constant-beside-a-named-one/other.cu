// build: nvcc -std=c++17 -rdc=true
// about: nvlink removes an unused static table if those in use have external linkage.
static __constant__ int spare[9000];
