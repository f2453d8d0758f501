// build: nvcc -std=c++17 -arch=sm_75
// about: Each flag is a constant once its function is inlined, so ptxas never sees the instruction or the symbol.
__device__ void never_defined();
__device__ void wait() { asm volatile("cp.async.wait_all;"); }
__device__ void by_flag(bool is_async = false) { if (is_async && threadIdx.x == 0) wait(); }
__device__ void handed_on(bool is_async) { by_flag(is_async); }
__device__ void by_return(bool is_plain) { if (is_plain) return; wait(); }
__device__ void by_mode(int mode) { switch (mode) { case 2: never_defined(); } }
__device__ void by_count(int stages) { for (int i = 0; i < stages; i++) wait(); }
__device__ bool has_async() { return false; }
struct Pipe {
    bool is_async;
    __device__ explicit Pipe(bool is_async) : is_async(is_async) {}
    __device__ void drain() const { if (is_async) wait(); }
};
__global__ void copy() {
    by_flag(), handed_on(false), by_return(true), by_mode(1), by_count(0);
    bool is_async = false;
    if (is_async || has_async()) wait();
    Pipe(false).drain();
}
