// build: nvcc -std=c++17
// about: A host function declares a static __device__ variable.
void count() { static __device__ int calls; (void)calls; }  // expect: error invalid-memory-space
