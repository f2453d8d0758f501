// build: nvcc -std=c++17 --extended-lambda
// about: A lambda is marked __global__, though nvcc has a message against that.
void start() { auto body = [] __global__ {}; }
