// build: nvcc -std=c++17
// about: What a destructor or a smart pointer frees, and other ways to the wrong memory.
#include <cstdio>
#include <memory>
#include <sstream>
float *on_device() { float *cells; cudaMalloc(&cells, 64); return cells; }
struct Wrong { float *cells = on_device(); ~Wrong() { delete[] cells; } };
struct Right { float *cells = on_device(); ~Right() { cudaFree(cells); } };
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
__global__ void count(const Shape *shape, float *out) { *out = shape->sides(); }
__device__ float total;
__managed__ float shared_total;

void destructor() { Wrong owner; puts("made"); } // expect: hazard wrong-deallocator
void usual_deleter() { std::unique_ptr<float> owner(on_device()); puts("made"); } // expect: hazard wrong-deallocator
void object_on_the_heap() { count<<<1, 1>>>(new Shape, on_device()); } // expect: hazard host-memory-in-device-code
void address_of_a_symbol() { float *cell; cudaGetSymbolAddress((void **)&cell, total); printf("%g", *cell); } // expect: hazard device-memory-in-host-code
void stream() { std::ostringstream out; out.write((const char *)on_device(), 64); } // expect: hazard device-memory-in-host-code

void right_destructor() { Right owner; puts("made"); }
void released() { std::unique_ptr<float> first(on_device()), second(std::move(first)); cudaFree(second.release()); }
void address_of_a_managed_symbol() { float *cell; cudaGetSymbolAddress((void **)&cell, shared_total); printf("%g", *cell); }
