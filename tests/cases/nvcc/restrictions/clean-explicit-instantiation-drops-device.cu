// build: nvcc -std=c++17
// about: In the faulty twin, an explicit instantiation leaves out __device__, which makes the instance host-device. Here it repeats the specifier, through a macro.
#define DEVICE __device__
template <class T> __device__ T twice(T v) { return v + v; }
template DEVICE int twice<int>(int);
#if 0
template long twice<long>(long);
#endif
