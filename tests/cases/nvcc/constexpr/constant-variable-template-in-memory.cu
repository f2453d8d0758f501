// build: nvcc -std=c++17
// about: An instantiation needs host memory where an ordinary constant would.
template <class T> constexpr T weights[] = {1, 2};
template <class T> constexpr T unit = T(1);
__device__ int twice(const int &value) { return 2 * value; }
__global__ void weigh(int *out) { *out = weights<int>[*out]; } // expect: error host-variable-in-device-code
__global__ void bind(int *out) { *out = twice(unit<int>); } // expect: error host-variable-in-device-code
__global__ void folded(int *out) { constexpr int last = weights<int>[1]; *out = last * unit<int> + twice(+unit<int>); }
