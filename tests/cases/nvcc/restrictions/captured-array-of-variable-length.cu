// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda captures an array whose size is no constant.
void prepare(int n) { int cells[n]; cells[0] = n; auto body = [=] __device__ { return cells[n]; }; }  // expect: error extended-lambda-restriction
