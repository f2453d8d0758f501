// The database builds this file as CUDA.
int on_host();
__global__ void count(int *total) { *total = on_host(); }
