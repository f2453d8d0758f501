// build: nvcc -std=c++17
// about: An explicit instantiation spells out the attribute behind __device__, and the imitation of nvcc knows only the macro.
template <class T> __device__ T twice(T value) { return value + value; }
template __attribute__((device)) int twice<int>(int);  // gap: extra error conflicting-execution-spaces
