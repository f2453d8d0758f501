// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, an init-capture is initialized from an array. Here it takes the first element's address.
void prepare(int (&cells)[2]) { auto body = [first = &cells[0]] __device__ { return *first; }; }
