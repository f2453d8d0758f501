// build: nvcc -std=c++17
// about: one allocator returns device memory, and the other sets a pointer to it
float *take(int count) {
    float *block;
    cudaMalloc(&block, count * sizeof *block);
    return block;
}
void take_into(float **block) { cudaMalloc(block, 4); }
