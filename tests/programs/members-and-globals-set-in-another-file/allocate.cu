// build: nvcc -std=c++17
// about: the allocator is in a file of its own
void allocate(float **cells) { cudaMalloc(cells, 4); }
