// build: nvcc -std=c++20
// about: nvcc has no modules.
export module shapes;  // gap: missed error
