// build: nvcc -std=c++17
// about: A compound assignment reads the member whose initializer was dropped.
struct Tally { int hits = 0; };
__global__ void count(int *out) { __shared__ Tally tally; tally.hits += 1; *out = tally.hits; }  // expect: hazard dropped-shared-initializer
