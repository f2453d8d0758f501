// build: nvcc -std=c++17
// about: The launch is hidden from the device pass, but an explicit instantiation is not.
template <class T> __global__ void clear(T* v) { *v = 0; }
template __global__ void clear<float>(float*);
void run(float* v) {
#ifndef __CUDA_ARCH__
  clear<<<1, 1>>>(v);
#endif
}
