// build: nvcc -std=c++17
// about: Members cannot be overloaded on space either.
struct Clock {
  __host__ long now() const { return 0; }  // allow
  __device__ long now() const { return 1; }  // expect: error conflicting-execution-spaces
};
