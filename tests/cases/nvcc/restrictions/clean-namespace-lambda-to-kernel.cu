// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a lambda of namespace scope is no extended lambda, so no kernel can take it. Here it is in the function.
template <class Body> __global__ void run(Body body) { body(); }
void start() {
    auto idle = [] __host__ __device__ {};
    run<<<1, 1>>>(idle);
}
