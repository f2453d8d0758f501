// build: nvcc -std=c++17
// about: An instantiation of a constant variable template is taken to be folded.
template <class T> constexpr T weights[] = {1, 2};
__global__ void weigh(int *out) { *out = weights<int>[*out]; } // gap: missed error
