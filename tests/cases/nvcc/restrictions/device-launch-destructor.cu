// build: nvcc -std=c++17 -rdc=true
// about: A launch from the device passes an object with a user-provided destructor.
struct Tile { int n; __device__ ~Tile() {} };
__global__ void child(Tile) {}
__global__ void parent(Tile *tile) { child<<<1, 1>>>(*tile); }  // expect: error invalid-launch
