// build: nvcc -std=c++14 --extended-lambda
// about: Before C++17, only a device lambda may capture *this.
struct Gain {
    int factor;
    void prepare() { auto body = [*this] __host__ __device__ { return factor; }; }  // gap: missed warning
};
