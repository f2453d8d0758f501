// build: nvcc -std=c++17
// about: In the faulty twin, a kernel template has two packs. Here it has one.
template <class... T> struct List {};
template <class... In> __global__ void convert(List<In...>) {}
