// build: nvcc -std=c++17
// about: An explicit instantiation leaves out __device__, which makes the instance host-device.
#define DEVICE __device__
template <class T> __device__ T twice(T v) { return v + v; }
template int twice<int>(int);  // expect: warning conflicting-execution-spaces
#if 0
template long twice<long>(long);
#endif
