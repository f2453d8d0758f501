// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A __constant__ variable is initialised by a call.
#include <cuda_runtime.h>
float measure_gravity();
__constant__ float gravity = measure_gravity();  // expect: error host-call-in-device-code
