// build: nvcc -std=c++17
// about: cudaMemcpyToSymbol is given the variable's address, so its template takes the temporary pointer for the symbol.
struct Program { int steps; };
__constant__ Program program;
__global__ void read_steps(int* out) { *out = program.steps; }

int main() {
  const Program loaded{9};
  return cudaMemcpyToSymbol(&program, &loaded, sizeof loaded) != cudaSuccess; // expect: hazard wrong-side-argument
}
