// build: nvcc -std=c++17 -rdc=true
// about: In the faulty twin, a launch from the device passes an object with a user-provided destructor. Here the destructor is trivial.
struct Tile { int n; };
__global__ void child(Tile) {}
__global__ void parent(Tile *tile) { child<<<1, 1>>>(*tile); }
