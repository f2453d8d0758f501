// build: nvcc -std=c++17
// about: nvcc keeps a virtual destructor on the host even if it is defaulted.
struct Shape { virtual ~Shape() = default; };
__global__ void build() { Shape shape; } // expect: error host-call-in-device-code
