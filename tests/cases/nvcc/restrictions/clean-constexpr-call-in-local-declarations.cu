// build: nvcc -std=c++17
// about: In the faulty twin, a kernel's static constant, enumerator and alignment call a constexpr host function. Here the function is for both sides.
__host__ __device__ constexpr int lanes() { return 32; }
__global__ void stage(int *out) {
    static constexpr int rows = lanes();
    enum { columns = lanes() };
    alignas(lanes()) int cells[2] = {rows, columns};
    *out = cells[*out];
}
