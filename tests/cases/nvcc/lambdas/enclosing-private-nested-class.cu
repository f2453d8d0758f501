// build: nvcc -std=c++17 --extended-lambda
// about: The method is public, but its class is a private member of another.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
class Solver {
  struct Stage {
    void relax(float* cells) {  // allow
      each<<<1, 32>>>([=] __device__ (int i) { cells[i] *= 0.5f; });  // expect: error extended-lambda-restriction
    }
  };
 public:
  void step(float* cells) { Stage().relax(cells); }
};
void run(float* cells) { Solver().step(cells); }
