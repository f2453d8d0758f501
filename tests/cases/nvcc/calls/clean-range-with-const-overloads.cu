// build: nvcc -std=c++17
// about: The const begin and end that the loop picks are device functions; the others are host-only.
struct Row {
  float cells[4];
  float* begin() { return cells; }
  float* end() { return cells + 4; }
  __device__ const float* begin() const { return cells; }
  __device__ const float* end() const { return cells + 4; }
};
__global__ void total(const Row* row, float* sum) {
  for (float cell : *row) *sum += cell;
}
void reset(Row& row) {
  for (float& cell : row) cell = 0;
}
