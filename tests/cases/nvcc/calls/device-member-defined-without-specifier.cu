// build: nvcc -std=c++17
// about: A member declared __device__ does not pass that on to its definition.
struct Lane { __device__ int id(); };  // allow
int Lane::id() { return 1; }  // expect: warning conflicting-execution-spaces
