// build: nvcc -std=c++17 --extended-lambda
// about: A captured array's elements cannot be assigned.
template <class Body> __global__ void run(Body body) { body(); }
struct Bound { const int at = 0; };
void width(int *out) {
    Bound ends[2];
    run<<<1, 1>>>([=] __device__ { *out = ends[1].at - ends[0].at; });  // expect: error extended-lambda-restriction
}
