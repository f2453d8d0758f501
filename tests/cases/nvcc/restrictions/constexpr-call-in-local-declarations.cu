// build: nvcc -std=c++17
// about: A kernel's static constant, enumerator and alignment call a constexpr host function.
constexpr int lanes() { return 32; }
__global__ void stage(int *out) {
    static constexpr int rows = lanes();  // expect: error constexpr-call-across-spaces
    enum { columns = lanes() };  // expect: error constexpr-call-across-spaces
    alignas(lanes()) int cells[2] = {rows, columns};  // expect: error constexpr-call-across-spaces
    *out = cells[*out];
}
