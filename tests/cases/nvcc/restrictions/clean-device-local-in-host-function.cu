// build: nvcc -std=c++17
// about: In the faulty twin, a host function declares a static __device__ variable. Here it is at namespace scope.
static __device__ int calls;
void count() { (void)calls; }
