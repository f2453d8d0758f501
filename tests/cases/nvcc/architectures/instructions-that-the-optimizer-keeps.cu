// build: nvcc -std=c++17 -arch=sm_75
// about: A flag that is true, or that is known only when the kernel runs, keeps the instruction.
__device__ void by_true(bool is_async) { if (is_async) asm volatile("cp.async.wait_all;"); } // expect: error unavailable-on-target
__device__ void handed_on(bool is_async) { by_true(is_async); }
__device__ void by_bound(int at, int end) { if (at < end) asm volatile("cp.async.wait_all;"); } // expect: error unavailable-on-target
__device__ void by_count(int stages) { for (int i = 0; i < stages; i++) asm volatile("cp.async.wait_all;"); } // expect: error unavailable-on-target
struct Pipe { bool is_async; __device__ void drain() const { if (is_async) asm volatile("cp.async.wait_all;"); } }; // expect: error unavailable-on-target
__global__ void copy(Pipe pipe, int *flags) {
    handed_on(true), by_bound(threadIdx.x, 16), by_count(2), pipe.drain();
    int flag = 0;
    flag = *flags;
    if (flag) asm volatile("cp.async.wait_all;"); // expect: error unavailable-on-target
}
