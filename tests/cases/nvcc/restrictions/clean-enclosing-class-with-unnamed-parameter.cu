// build: nvcc -std=c++17 --extended-lambda
// about: nvcc accepts an extended lambda in a class template that has an unnamed parameter.
template <class T, class = void> struct Stage { void prepare() { auto body = [] __device__ {}; } };
void run() { Stage<int>().prepare(); }
