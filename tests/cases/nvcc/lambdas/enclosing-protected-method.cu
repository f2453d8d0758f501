// build: nvcc -std=c++17 --extended-lambda
// about: A protected method is as bad as a private one, also when defined out of line.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
class Solver {
 protected:
  void relax(float* cells);
};
void Solver::relax(float* cells) {  // allow
  each<<<1, 32>>>([=] __device__ (int i) { cells[i] *= 0.5f; });  // expect: error extended-lambda-restriction
}
