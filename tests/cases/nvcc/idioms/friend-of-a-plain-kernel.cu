// build: nvcc -std=c++17
// about: A kernel that is no template needs its __global__ in a friend declaration too.
__global__ void peek(int *out);
class Secret {
  friend void peek(int *); // expect: error conflicting-execution-spaces
};
