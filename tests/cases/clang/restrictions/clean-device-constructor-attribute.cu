// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: In the faulty twin, a device function is to run when the program starts. Here a host function is.
__attribute__((constructor)) void prepare() {}
