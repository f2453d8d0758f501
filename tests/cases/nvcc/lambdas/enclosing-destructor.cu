// build: nvcc -std=c++17 --extended-lambda
// about: Nor can a destructor.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
struct Field {
  float* cells;
  ~Field() {
    float* wiped = cells;
    each<<<1, 32>>>([=] __device__ (int i) { wiped[i] = 0; });  // expect: error extended-lambda-restriction
  }
};
void run(float* cells) { Field field{cells}; }
