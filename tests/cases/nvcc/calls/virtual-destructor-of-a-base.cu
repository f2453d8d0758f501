// build: nvcc -std=c++17
// about: nvcc destroys the base through a host-device helper, and so only warns.
struct Shape { virtual ~Shape() {} };
struct Circle : Shape {};
__global__ void build() { Circle circle; } // expect: warning host-call-in-host-device-code
