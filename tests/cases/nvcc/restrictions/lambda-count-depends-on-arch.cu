// build: nvcc -std=c++17 --extended-lambda
// about: The device pass has one more extended lambda before the one that is launched.
template <class Body> __global__ void run(Body body) { body(); }
void fill(int *v) {
    
#ifdef __CUDA_ARCH__
    auto spare = [] __device__ {};
#endif
    run<<<1, 1>>>([=] __device__ { *v = 1; });  // expect: hazard lambda-differs-by-pass
}
