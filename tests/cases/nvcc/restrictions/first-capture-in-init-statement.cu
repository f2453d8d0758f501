// build: nvcc -std=c++17 --extended-lambda
// about: A variable is first captured in the init-statement of an if constexpr.
template <class Body> __global__ void run(Body body) { body(); }
void fill(int *v, int base) {
    run<<<1, 1>>>([=] __device__ {
        *v = 0;
        if constexpr (int next = base + 1; true) *v = next;  // expect: error extended-lambda-restriction
    });
}
