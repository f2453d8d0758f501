// build: nvcc -std=c++17
// about: A device variable is thread_local.
thread_local __device__ int scratch;  // expect: error invalid-memory-space
