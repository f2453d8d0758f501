// build: nvcc -std=c++17
// about: A constructor that is defaulted outside its class keeps its space.
struct Range { int n; Range(); };
Range::Range() = default;
__global__ void use(int *v) { Range r; r.n = 1; *v = r.n; }  // expect: error host-call-in-device-code
