// build: nvcc -std=c++17 -w
// about: nvcc accepts the cast to a smaller integer, and so checks the overloaded call around it.
int bucket(int), bucket(float);
__global__ void hash(int *p) { *p = bucket((int)p); } // expect: error host-call-in-device-code
