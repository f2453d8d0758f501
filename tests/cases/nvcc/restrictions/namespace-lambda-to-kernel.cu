// build: nvcc -std=c++17 --extended-lambda
// about: A lambda of namespace scope is no extended lambda, so no kernel can take it.
template <class Body> __global__ void run(Body body) { body(); }
auto idle = [] __host__ __device__ {};
void start() {
    
    run<<<1, 1>>>(idle);  // expect: error invalid-kernel-template-argument
}
