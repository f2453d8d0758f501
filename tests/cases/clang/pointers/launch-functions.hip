// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: HIP's launch functions and libraries take their pointers as CUDA's do. The last declarations stand in for hipRAND's.
#include <hip/hip_runtime.h>
typedef struct Generator *GeneratorHandle;
int hiprandCreateGenerator(GeneratorHandle *, int), hiprandGenerateUniform(GeneratorHandle, float *, size_t);
__global__ void copy(const float *from, float *to, const void *tag) { if (tag) *to = *from; }

hipError_t by_array(float *device) {
    float stack[1] = {}, *host = stack;
    void *right[] = {&device, &device, &host}, *wrong[] = {&host, &device, &device};
    (void)hipLaunchKernel((const void *)copy, dim3(1), dim3(1), right, 0, nullptr);
    return hipLaunchKernel((const void *)copy, dim3(1), dim3(1), wrong, 0, nullptr); // expect: hazard host-memory-in-device-code
}
hipError_t from_a_module(hipFunction_t kernel) {
    float stack[1] = {}, *host = stack;
    void *arguments[] = {&host};
    return hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr); // expect: hazard host-memory-in-device-code
}
void generated() {
    float stack[32];
    GeneratorHandle generator;
    hiprandCreateGenerator(&generator, 0);
    hiprandGenerateUniform(generator, stack, 32); // expect: hazard host-memory-in-device-code
}
