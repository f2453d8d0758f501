// build: nvcc -std=c++17
// about: Overloads that differ by type may live in different spaces.
struct HostTag {};
struct DeviceTag {};
int worker(HostTag);
__device__ int worker(DeviceTag) { return threadIdx.x; }
__global__ void stamp(int* out) { *out = worker(DeviceTag{}); }
int stamp_on_host() { return worker(HostTag{}); }
