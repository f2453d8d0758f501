// build: nvcc -std=c++17
// about: Host code calls a device member that is defined out of line.
struct Grid {
  int width;
  __device__ int index(int x, int y) const;
};
__device__ int Grid::index(int x, int y) const { return y * width + x; }
int centre(const Grid& grid) {
  return grid.index(grid.width / 2, 0);  // expect: error device-call-in-host-code
}
