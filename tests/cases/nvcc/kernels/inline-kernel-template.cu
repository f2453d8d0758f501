// build: nvcc -std=c++17
// about: inline is ignored on a kernel template too.
template <class T> inline __global__ void clear(T *v) { *v = 0; }  // expect: warning ignored-specifier
void start(int *v) { clear<<<1, 1>>>(v); }
