// build: nvcc -std=c++17
// about: A kernel calls a device function that this file only declares, without -rdc; ptxas stops with "Unresolved extern function" and no line.
__device__ int flat_index();
__global__ void number_cells(int* cells) { cells[flat_index()] = 1; } // expect: error missing-device-definition
