// build: nvcc -std=c++17 -rdc=true
// about: nvlink cannot remove an unused table if a static one is in use.
static __constant__ int spare[9000];
