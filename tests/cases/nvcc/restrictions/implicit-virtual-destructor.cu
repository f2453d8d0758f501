// build: nvcc -std=c++17
// about: An implicit destructor overrides a device one, and so destroys a host member on the device.
struct Base { __device__ virtual ~Base() {} };  // allow
struct Log { ~Log() {} };
struct Traced : Base { Log log; };
__global__ void use() { Traced traced; }  // expect: error host-call-in-device-code
