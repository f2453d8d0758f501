// build: nvcc -std=c++17
// about: In the faulty twin, a managed variable is constexpr. Here a __constant__ one is.
__constant__ constexpr int rows = 4;
