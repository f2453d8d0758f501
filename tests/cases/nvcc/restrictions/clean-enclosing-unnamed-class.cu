// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, an extended lambda is in a member of an unnamed class. Here the class has a name.
struct Stage {
    void prepare() { auto body = [] __device__ {}; }
} stage;
