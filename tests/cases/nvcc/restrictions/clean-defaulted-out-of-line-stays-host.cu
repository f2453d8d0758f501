// build: nvcc -std=c++17
// about: In the faulty twin, a constructor that is defaulted outside its class keeps its space. Here it is defaulted where it is declared.
struct Range { int n; Range() = default; };
__global__ void use(int *v) { Range r; r.n = 1; *v = r.n; }
