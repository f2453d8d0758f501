// build: nvcc -std=c++17
// about: A kernel template's pack must be its last parameter.
template <class... Values, class Out> __global__ void store(Out* out, Values... values) { *out = (values + ...); }  // expect: error invalid-kernel-declaration
