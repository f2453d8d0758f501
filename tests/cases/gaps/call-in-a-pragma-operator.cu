// build: nvcc -std=c++17
// about: The count of an unrolled loop calls a constexpr host function, inside a _Pragma, whose tokens have no place in the file.
constexpr int width() { return 4; }
__global__ void fill(int *out) {
    _Pragma("unroll width()")  // gap: missed error
    for (int i = 0; i < 8; i++) out[i] = i;
}
