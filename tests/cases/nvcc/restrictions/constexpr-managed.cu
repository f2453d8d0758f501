// build: nvcc -std=c++17
// about: A managed variable is constexpr.
__managed__ constexpr int rows = 4;  // expect: error invalid-memory-space
