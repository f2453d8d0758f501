// build: nvcc -std=c++17
// about: The device pass never sees the launch, so the kernel is not instantiated there.
template <class T> __global__ void clear(T* v) { *v = 0; }  // allow
void run(float* v) {
#ifndef __CUDA_ARCH__
  clear<<<1, 1>>>(v);  // expect: hazard kernel-differs-by-pass
#endif
}
