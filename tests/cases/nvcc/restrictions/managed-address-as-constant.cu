// build: nvcc -std=c++17
// about: A managed variable's address initializes a constexpr pointer.
__managed__ int hits;
constexpr int *counter = &hits;  // expect: error restricted-variable-use
