// build: nvcc -std=c++17
// about: The default member initialiser of a __shared__ object is dropped.
struct Tally { int count = 0; };  // allow
__global__ void total(int* out) {
  __shared__ Tally tally;  // expect: hazard dropped-shared-initializer
  tally.count += threadIdx.x;
  *out = tally.count;
}
