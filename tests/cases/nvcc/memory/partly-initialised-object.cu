// build: nvcc -std=c++20
// about: A constructor that sets some members and leaves others is neither constant nor empty.
struct Tag {};
struct Whole { Tag tag; int count = 2; };
struct Part { int sum; int count = 2; };
struct Base { int id; };
struct Diamond : virtual Base {};
struct Defaulted { int id; __device__ Defaulted(int = 0) {} };
__device__ Whole whole;
__device__ Part zeroed{};
__device__ Part part; // expect: error invalid-device-initializer
__device__ Diamond diamond; // expect: error invalid-device-initializer
__device__ Defaulted defaulted; // expect: error invalid-device-initializer
