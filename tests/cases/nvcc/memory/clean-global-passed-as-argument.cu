// build: nvcc -std=c++17
// about: A parameter shadows the host variable that is passed for it.
float* cells;
int count;
__global__ void clear(float* cells, int count) {
  if (threadIdx.x < count) cells[threadIdx.x] = 0;
}
void run() { clear<<<1, count>>>(cells, count); }
