// build: nvcc -std=c++17
// about: The union is left unset beside a member that has an initializer.
struct Value { union { int whole; float real; }; int kind = 0; };
__device__ Value value; // gap: missed error
