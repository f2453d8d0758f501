// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: members, containers and dispatchers are followed under HIP too
#include <hip/hip_runtime.h>
#include <tuple>
#include <vector>
__global__ void mark(float *cells) { *cells = 7; }
__global__ void clear(float *cells) { *cells = 0; }
class Field {
public:
    Field() : mirror(new float) { (void)hipMalloc(&cells, 4); }
    virtual void step() { mark<<<1, 1>>>(cells); }
    virtual void step_mirror() { mark<<<1, 1>>>(mirror); } // expect: hazard host-memory-in-device-code

private:
    float *cells, *mirror;
};
void dispatch(int version, float *cells) {
    switch (version) {
    case 1: hipLaunchKernelGGL(mark, 1, 1, 0, 0, cells); break;
    default: hipLaunchKernelGGL(clear, 1, 1, 0, 0, cells);
    }
}
void run(int version, float *device) {
    std::vector<std::tuple<float *, float *>> pairs;
    pairs.emplace_back(new float, device);
    for (auto [host, given] : pairs) {
        dispatch(version, given);
        dispatch(version, host); // expect: hazard host-memory-in-device-code
    }
}
