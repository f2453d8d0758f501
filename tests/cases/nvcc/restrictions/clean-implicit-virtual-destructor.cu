// build: nvcc -std=c++17
// about: In the faulty twin, an implicit destructor overrides a device one, and so destroys a host member on the device. Here the member is for both sides.
struct Base { __device__ virtual ~Base() {} };
struct Log { __host__ __device__ ~Log() {} };
struct Traced : Base { Log log; };
__global__ void use() { Traced traced; }
