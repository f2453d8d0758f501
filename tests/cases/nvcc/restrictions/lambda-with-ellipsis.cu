// build: nvcc -std=c++17 --extended-lambda
// about: A host-device lambda has an ellipsis.
void prepare() { auto body = [] __host__ __device__(int, ...) {}; }  // expect: error extended-lambda-restriction
