// build: nvcc -std=c++17
// about: A static local of device code cannot be initialised at run time.
__device__ int pick_seed() { return threadIdx.x; }
__global__ void draw(int* out) {
  static int seed = pick_seed();  // expect: error invalid-device-initializer
  *out = seed;
}
