// build: nvcc -std=c++17
// about: A managed variable cannot be const.
__managed__ const int limit = 4;  // expect: error invalid-memory-space
