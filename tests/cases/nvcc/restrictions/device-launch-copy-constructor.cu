// build: nvcc -std=c++17 -rdc=true
// about: A launch from the device passes an object with a user-provided copy constructor.
struct Tile { int n; __device__ Tile() {} __device__ Tile(const Tile &other) : n(other.n) {} };
__global__ void child(Tile) {}
__global__ void parent() { Tile tile; child<<<1, 1>>>(tile); }  // expect: error invalid-launch
