// build: nvcc -std=c++17 -arch=sm_80 -rdc=true
// about: With separate compilation a function is assembled for other files, unless it is inline or static.
static __device__ void publish() { asm volatile("fence.proxy.async;"); } // expect: error unavailable-on-target
__device__ void finish() { publish(); }
inline __device__ void unused() { asm volatile("griddepcontrol.wait;"); }
template <class T> __device__ void never() { asm volatile("griddepcontrol.wait;"); }
