// build: nvcc -std=c++17
// about: this file gives both members and the global device memory
#include "grid.h"
float *weights;
Grid::Grid() {
    cudaMalloc(&cells, 4);
    allocate(&halo);
}
View Grid::view() const { return {cells, 1}; }
void load_weights() { cudaMalloc(&weights, 4); }
