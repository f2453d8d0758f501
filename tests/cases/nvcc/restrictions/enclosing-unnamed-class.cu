// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda is in a member of an unnamed class.
struct {
    void prepare() { auto body = [] __device__ {}; }  // expect: error extended-lambda-restriction
} stage;
