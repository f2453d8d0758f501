// build: nvcc -std=c++17 -w
// about: clang rejects the cast, which nvcc accepts, and so does not resolve the overloaded call around it.
int bucket(int), bucket(float);
__global__ void hash(int *p) { *p = bucket((int)p); } // gap: missed error
