// build: nvcc -std=c++17
// about: Kernels are chosen by pointer, and passed to the runtime.
template <int Block> __global__ void clear(float* v) { v[threadIdx.x % Block] = 0; }
using Kernel = void (*)(float*);
void run(float* v, bool wide) {
  Kernel kernel = wide ? clear<256> : clear<64>;
  kernel<<<1, 64>>>(v);
  void* arguments[] = {&v};
  cudaLaunchKernel(reinterpret_cast<const void*>(clear<32>), dim3(1), dim3(32), arguments, 0, nullptr);
}
