// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, the device pass has one more extended lambda before the one that is launched. Here the extra one comes after.
template <class Body> __global__ void run(Body body) { body(); }
void fill(int *v) {
    run<<<1, 1>>>([=] __device__ { *v = 1; });
#ifdef __CUDA_ARCH__
    auto spare = [] __device__ {};
#endif
    
}
