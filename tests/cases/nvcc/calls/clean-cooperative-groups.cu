// build: nvcc -std=c++17
// about: Cooperative groups are device code throughout.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void rotate(int* values) {
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  const int next = tile.shfl_down(values[block.thread_rank()], 1);
  cg::sync(block);
  values[block.thread_rank()] = next + tile.size();
}
