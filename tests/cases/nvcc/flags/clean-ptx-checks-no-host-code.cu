// build: nvcc -ptx
// about: With no host pass, nothing checks what host code calls or reads.
__device__ int count;
__device__ int next() { return count + 1; }
int on_host() { return next() + count; }
