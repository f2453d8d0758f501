// build: nvcc -std=c++17
// about: An explicit instantiation of a kernel leaves out __global__.
template <class T> __global__ void clear(T *v) { *v = 0; }
template void clear<int>(int *);  // expect: error conflicting-execution-spaces
