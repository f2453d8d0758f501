// build: nvcc -std=c++17 -arch=sm_90
// about: a launch's sizes are followed through helpers, members, lambdas, templates and the runtime's function
#include <algorithm>
#include <cmath>
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
constexpr int tile = 64;
__global__ void __launch_bounds__(2 * tile, 2) bounded(int *cells) { cells[threadIdx.x] = 1; }
__global__ void stage(int *cells) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = cells[threadIdx.x];
}
__global__ void other(int *cells) { *cells = 0; }

int round_up(int count, int step) { return (count + step - 1) / step; }
dim3 square(int side) { return dim3(side, side); }
void deep(int *cells) { fill<<<1, dim3(1, 1, 128)>>>(cells); }                   // expect: hazard failing-launch
void high(int *cells) { fill<<<dim3(1, round_up(1 << 24, 16)), 16>>>(cells); }   // expect: hazard failing-launch
void from_helper(int *cells) { fill<<<1, square(tile)>>>(cells); }               // expect: hazard failing-launch
void larger(int *cells) { fill<<<1, std::max(2048, 32)>>>(cells); }              // expect: hazard failing-launch
void no_threads(int *cells) { fill<<<1, dim3(32, 0)>>>(cells); }                 // expect: hazard failing-launch
void past_bound(int *cells) { bounded<<<1, dim3(16, 16)>>>(cells); }             // expect: hazard failing-launch
void partly_known(int *cells, int depth) { fill<<<1, dim3(64, 32, depth)>>>(cells); } // expect: hazard failing-launch
void braced(int *cells) {
    dim3 block{48, 48};
    fill<<<1, block>>>(cells); // expect: hazard failing-launch
}
void by_function(int *cells) {
    void *arguments[] = {&cells};
    cudaLaunchKernel((void *)fill, dim3(1), dim3(2000), arguments, 0, nullptr); // expect: hazard failing-launch
}
void by_pointer(int *cells) {
    void (*kernel)(int *) = bounded;
    kernel<<<1, 256>>>(cells); // expect: hazard failing-launch
}
template <int Threads> void by_template(int *cells) { fill<<<1, Threads>>>(cells); } // expect: hazard failing-launch
void instantiate(int *cells) { by_template<4096>(cells); }

struct Launcher {
    int threads;
    explicit Launcher(int count) : threads(count) {}
    void start(int *cells) const { fill<<<1, threads>>>(cells); }
};
void by_member(int *cells) {
    Launcher launcher(1025);
    launcher.start(cells); // expect: hazard failing-launch
}
void by_lambda(int *cells) {
    auto start = [&](int threads) { fill<<<1, threads>>>(cells); };
    start(1024);
    start(1056); // expect: hazard failing-launch
}
void doubling(int *cells) {
    for (int threads = 128; threads <= 2048; threads *= 2) fill<<<1, threads>>>(cells); // expect: hazard failing-launch
}

void elements_for_bytes(int *cells) { stage<<<1, 256, 256>>>(cells); } // expect: hazard too-little-shared-memory
void none_for_any_block(int *cells, int threads) { stage<<<1, threads>>>(cells); } // expect: hazard too-little-shared-memory
void past_any_gpu(int *cells) { stage<<<1, 32, 256 * 1024>>>(cells); } // expect: hazard failing-launch
void attribute_of_another(int *cells) {
    cudaFuncSetAttribute(other, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
    stage<<<1, 32, 65536>>>(cells); // expect: hazard failing-launch
}
void attribute_too_small(int *cells) {
    cudaFuncSetAttribute(other, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
    other<<<1, 32, 98304>>>(cells); // expect: hazard failing-launch
}

void rounded_too_late(int *cells) { fill<<<ceil(200 / 256), 256>>>(cells); } // expect: hazard failing-launch
void rounded_in_time(int *cells) { fill<<<ceil(200 / 256.0), 256>>>(cells); }
void rounded_and_swapped(int *cells) { fill<<<256, std::ceil((float)(1 << 22) / 256)>>>(cells); } // expect: hazard failing-launch
void configured(int *cells) {
    cudaLaunchConfig_t launch = {};
    launch.gridDim = 4;
    launch.blockDim = dim3(64, 32);
    cudaLaunchKernelEx(&launch, fill, cells); // expect: hazard failing-launch
}
__global__ void stage_twice(int *cells) {
    __shared__ int first[8192];
    extern __shared__ int second[];
    first[cells[0]] = second[threadIdx.x] = 1;
    __syncthreads();
    cells[threadIdx.x] = first[cells[1]] + second[0];
}
void with_static_arrays(int *cells) {
    stage_twice<<<1, 32, 16384>>>(cells);
    stage_twice<<<1, 32, 16388>>>(cells); // expect: hazard failing-launch
}
