// build: nvcc -std=c++17
// about: A union is left unset beside a member that has an initializer.
struct Value { union { int whole; float real; }; int kind = 0; };
__device__ Value value; // expect: error invalid-device-initializer
struct Named { union Bits { int whole; float real; } bits; int kind = 0; };
__constant__ Named named; // expect: error invalid-device-initializer
struct Zeroed { union { int whole = 0; float real; }; int kind = 0; };
struct Plain { union { int whole; float real; }; int kind; };
__device__ Zeroed zeroed;
__device__ Plain plain;
__device__ Value braced{};
