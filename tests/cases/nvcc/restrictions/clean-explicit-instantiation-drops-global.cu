// build: nvcc -std=c++17
// about: In the faulty twin, an explicit instantiation of a kernel leaves out __global__. Here it repeats the specifier.
template <class T> __global__ void clear(T *v) { *v = 0; }
template __global__ void clear<int>(int *);
