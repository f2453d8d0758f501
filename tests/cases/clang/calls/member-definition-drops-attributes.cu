// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: An out-of-line member must repeat its attributes.
#include <cuda_runtime.h>
struct Interval {
  float low, high;
  __device__ float width() const;  // allow
};
float Interval::width() const { return high - low; }  // expect: error conflicting-execution-spaces
