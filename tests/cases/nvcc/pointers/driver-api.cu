// build: nvcc -std=c++17 -arch=sm_90
// about: the driver's addresses are integers, and its kernels come from modules.
#include <cstdlib>
#include <cuda.h>
void replace(CUdeviceptr *address);

float read_on_the_host() {
    CUdeviceptr block;
    cuMemAlloc(&block, 128);
    return *reinterpret_cast<float *>(block + 4); // expect: hazard device-memory-in-host-code
}
float managed() { CUdeviceptr block; cuMemAllocManaged(&block, 128, 1); return *(float *)block; }
float replaced_elsewhere() { CUdeviceptr block; cuMemAlloc(&block, 128); replace(&block); return *(float *)block; }
float replaced_here(CUdeviceptr other) { CUdeviceptr block; cuMemAlloc(&block, 128); block = other; return *(float *)block; }
float replaced_by_a_lambda(CUdeviceptr other) { CUdeviceptr block; cuMemAlloc(&block, 128); [&] { block = other; }(); return *(float *)block; }
float allocated_on_one_path(CUdeviceptr other, bool owns) {
    CUdeviceptr block = other;
    if (owns) cuMemAlloc(&block, 128);
    return owns ? 0 : *(float *)block;
}
float one_of_several() {
    CUdeviceptr blocks[2];
    cuMemAllocManaged(&blocks[0], 128, 1), cuMemAlloc(&blocks[1], 128);
    return *(float *)blocks[0];
}
float moved_to_a_mirror(CUdeviceptr distance) { CUdeviceptr block; cuMemAlloc(&block, 128); return *(float *)(block + distance); }

void copies(CUdeviceptr given) {
    float stack[32], *typed;
    cuMemAlloc((CUdeviceptr *)&typed, 128);
    cuMemcpyHtoD(given, stack, 128);
    cuMemcpyDtoH(stack, (CUdeviceptr)typed, 128);
    cuMemcpyHtoD((CUdeviceptr)stack, typed, 128); // expect: hazard wrong-side-argument
    cuMemsetD32((CUdeviceptr)stack, 0, 32); // expect: hazard wrong-side-argument
    typed[0] = 0; // expect: hazard device-memory-in-host-code
}
void frees() {
    void *pinned;
    CUdeviceptr block;
    cuMemAllocHost(&pinned, 4), cuMemAlloc(&block, 4);
    cuMemFree((CUdeviceptr)pinned); // expect: hazard wrong-deallocator
    cuMemFreeHost(pinned), cuMemFree(block);
}

void kernel_of_a_module(CUfunction kernel, int count) {
    float *host = static_cast<float *>(std::malloc(128)), *pinned;
    CUdeviceptr block;
    cuMemAlloc(&block, 128), cuMemAllocHost((void **)&pinned, 128);
    void *right[] = {&count, &block, &pinned}, *wrong[] = {&count, &host, &block};
    cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, right, nullptr);
    cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, wrong, nullptr); // expect: hazard host-memory-in-device-code
}
