// build: nvcc -std=c++17
// about: A kernel template has two packs.
template <class... T> struct List {};
template <class... In, class... Out> __global__ void convert(List<In...>, List<Out...>) {}  // expect: error invalid-kernel-declaration
