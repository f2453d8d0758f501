// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A device function is to run when the program starts.
__attribute__((constructor)) __device__ void prepare() {}  // expect: error unsupported-in-device-code
