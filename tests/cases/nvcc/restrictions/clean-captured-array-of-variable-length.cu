// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, an extended lambda captures an array whose size is no constant. Here the size is a constant.
void prepare(int n) { int cells[2]; cells[0] = n; auto body = [=] __device__ { return cells[n]; }; }
