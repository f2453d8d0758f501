// build: nvcc -std=c++17
// about: The device has operator new, but not its nothrow form.
#include <new>
__global__ void make(int **cell) { *cell = new (std::nothrow) int; } // expect: error host-call-in-device-code
