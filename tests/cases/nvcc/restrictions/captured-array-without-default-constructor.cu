// build: nvcc -std=c++17 --extended-lambda
// about: A captured array's elements have no default constructor.
template <class Body> __global__ void run(Body body) { body(); }
struct Bound { int at; Bound(int a) : at(a) {} };
void width(int *out) {
    Bound ends[2] = {1, 5};
    run<<<1, 1>>>([=] __device__ { *out = ends[1].at - ends[0].at; });  // expect: error extended-lambda-restriction
}
