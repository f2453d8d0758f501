// build: nvcc -std=c++17
// about: On the host a device constructor still runs its member initializers, and only its body is skipped.
struct Counter { int n; __device__ Counter() : n(5) {} };
struct Tally : Counter {};
int start() { Tally tally; return tally.n; }
