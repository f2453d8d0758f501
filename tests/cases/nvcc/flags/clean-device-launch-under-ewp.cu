// build: nvcc -ewp
// about: -ewp allows a kernel to launch a kernel.
__global__ void leaf() {}
__global__ void root() { leaf<<<1, 1>>>(); }
