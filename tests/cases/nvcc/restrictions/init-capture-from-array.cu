// build: nvcc -std=c++17 --extended-lambda
// about: An init-capture is initialized from an array.
void prepare(int (&cells)[2]) { auto body = [first = cells] __device__ { return *first; }; }  // expect: error extended-lambda-restriction
