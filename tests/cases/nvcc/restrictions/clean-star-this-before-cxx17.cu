// build: nvcc -std=c++14 --extended-lambda
// about: In the faulty twin, before C++17, only a device lambda may capture *this. Here it is one.
struct Gain {
    int factor;
    void prepare() { auto body = [*this] __device__ { return factor; }; }
};
