// build: nvcc -std=c++17
// about: A kernel calls a host function through a constexpr variable template.
template <class T> T twice(T value) { return 2 * value; }
template <class T> constexpr auto operation = &twice<T>;
__global__ void apply(int *out) { *out = operation<int>(1); }  // expect: error host-call-in-device-code
