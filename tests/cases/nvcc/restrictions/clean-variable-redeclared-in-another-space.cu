// build: nvcc -std=c++17 -rdc=true
// about: In the faulty twin, a variable's definition has another memory space than its declaration. Here they have the same.
extern __constant__ float gain;
__constant__ float gain = 2;
