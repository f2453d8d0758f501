// build: nvcc -std=c++17 -arch=sm_90
// about: a launch by a function gives the kernel its arguments as <<<>>> does, from an array or from a list.
#include <cstdlib>
#include <utility>
struct Pair { float *from, *to; };
__global__ void copy(int count, const float *from, float *to, const void *tag) { if (threadIdx.x < count && tag) to[threadIdx.x] = from[threadIdx.x]; }
__global__ void copy_pair(Pair pair) { *pair.to = *pair.from; }
float *on_device() { float *cells; cudaMalloc(&cells, 128); return cells; }
float *on_host() { return static_cast<float *>(std::malloc(128)); }

void host_pointer_in_the_array(int count) {
    float *from = on_host(), *to = on_device();
    void *arguments[] = {&count, &from, &to, &to};
    cudaLaunchKernel((void *)copy, dim3(1), dim3(32), arguments, 0, nullptr); // expect: hazard host-memory-in-device-code
}
void host_pointer_that_is_only_tested(int count) {
    float *from = on_device(), *to = on_device(), *tag = on_host();
    void *arguments[] = {&count, &from, &to, &tag};
    cudaLaunchKernel((void *)copy, dim3(1), dim3(32), arguments, 0, nullptr);
    cudaLaunchKernel((void *)copy, dim3(1), dim3(32), arguments, 0, nullptr);
    to[0] = 1; // expect: hazard device-memory-in-host-code
}
void array_filled_by_assignments() {
    Pair pair{on_device(), on_host()};
    void *arguments[1];
    arguments[0] = &pair;
    cudaLaunchCooperativeKernel(copy_pair, dim3(1), dim3(32), arguments); // expect: hazard host-memory-in-device-code
}
void variable_changed_after_the_array_is_made() {
    Pair pair{on_device(), on_host()};
    void *arguments[] = {&pair};
    pair.to = on_device();
    cudaLaunchKernel(copy_pair, dim3(1), dim3(32), arguments);
}
void element_replaced() {
    Pair wrong{on_host(), on_host()}, right{on_device(), on_device()};
    void *arguments[] = {&wrong};
    arguments[0] = &right;
    cudaLaunchKernel(copy_pair, dim3(1), dim3(32), arguments);
}
void array_filled_by_a_counter(int count) {
    float *from = on_device(), *tag = on_host();
    void *arguments[4];
    int next = 0;
    arguments[next++] = &count, arguments[next++] = &from, arguments[next++] = &from, arguments[next++] = &tag;
    cudaLaunchKernel((void *)copy, dim3(1), dim3(32), arguments, 0, nullptr);
}
void kernel_that_is_not_known(const void *kernel) {
    float *tag = on_host();
    void *arguments[] = {&tag};
    cudaLaunchKernel(kernel, dim3(1), dim3(32), arguments, 0, nullptr);
}

template <class Kernel, class... Arguments> void by_array(Kernel kernel, Arguments... arguments) {
    void *addresses[] = {&arguments...};
    cudaLaunchKernel((void *)kernel, dim3(1), dim3(32), addresses, 0, nullptr);
}
template <class Kernel, class... Arguments> void by_list(Kernel kernel, Arguments &&...arguments) {
    cudaLaunchConfig_t config{dim3(1), dim3(32)};
    cudaLaunchKernelEx(&config, kernel, std::forward<Arguments>(arguments)...);
}
void through_wrappers() {
    float stack[32], *device = on_device();
    by_array(copy, 32, device, device, on_host());
    by_array(copy, 32, device, on_host(), device); // expect: hazard host-memory-in-device-code
    by_array(copy_pair, Pair{stack, device}); // expect: hazard host-memory-in-device-code
    by_list(copy, 32, device, device, stack);
    by_list(copy, 0, nullptr, nullptr, nullptr);
    by_list(copy, 32, stack, device, device); // expect: hazard host-memory-in-device-code
    by_list(copy_pair, Pair{device, stack}); // expect: hazard host-memory-in-device-code
}
void extensible(const cudaLaunchConfig_t &config) {
    Pair pair{on_host(), on_device()};
    void *arguments[] = {&pair};
    cudaLaunchKernelExC(&config, (void *)copy_pair, arguments); // expect: hazard host-memory-in-device-code
}

template <class Kernel, class... Arguments> void ggml_cuda_kernel_launch(Kernel kernel, const dim3 &blocks, Arguments &&...arguments) {
    if (std::getenv("EXTENSIBLE")) return by_list(kernel, arguments...);
    kernel<<<blocks, 32>>>(arguments...);
}
void through_ggml() {
    ggml_cuda_kernel_launch(copy, 1, 32, on_device(), on_device(), on_host());
    ggml_cuda_kernel_launch(copy, 1, 32, on_device(), on_host(), on_device()); // expect: hazard host-memory-in-device-code
}
