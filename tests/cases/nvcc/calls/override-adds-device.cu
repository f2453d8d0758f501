// build: nvcc -std=c++17
// about: An override is host-device where the base is host-only.
struct Source {
  virtual float next();
};
struct Constant : Source {
  __host__ __device__ float next() override { return 1; }  // expect: error override-changes-space
};
