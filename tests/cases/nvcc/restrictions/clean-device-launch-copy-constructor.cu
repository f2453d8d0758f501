// build: nvcc -std=c++17 -rdc=true
// about: In the faulty twin, a launch from the device passes an object with a user-provided copy constructor. Here the copy is trivial.
struct Tile { int n; __device__ Tile() {} };
__global__ void child(Tile) {}
__global__ void parent() { Tile tile; child<<<1, 1>>>(tile); }
