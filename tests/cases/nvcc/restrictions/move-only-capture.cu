// build: nvcc -std=c++17 --extended-lambda
// about: The host's placeholder copies each capture, and this one can only be moved.
struct Owner { int *cell; Owner(int *c) : cell(c) {} Owner(Owner &&) = default; };
void prepare(int *cell) {
    auto body = [owner = Owner(cell)] __device__ { *owner.cell = 1; };  // expect: error extended-lambda-restriction
}
