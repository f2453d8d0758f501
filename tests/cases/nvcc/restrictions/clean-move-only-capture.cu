// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, the host's placeholder copies each capture, and this one can only be moved. Here it can be copied.
struct Owner { int *cell; Owner(int *c) : cell(c) {} };
void prepare(int *cell) {
    auto body = [owner = Owner(cell)] __device__ { *owner.cell = 1; };
}
