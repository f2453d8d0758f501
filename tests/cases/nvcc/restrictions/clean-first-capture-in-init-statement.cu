// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a variable is first captured in the init-statement of an if constexpr. Here it is named before.
template <class Body> __global__ void run(Body body) { body(); }
void fill(int *v, int base) {
    run<<<1, 1>>>([=] __device__ {
        *v = base;
        if constexpr (int next = base + 1; true) *v = next;
    });
}
