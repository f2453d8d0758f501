// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: a ballot of 64 lanes loses its upper half
#include <hip/hip_runtime.h>
__global__ void work(int *cells) {
    unsigned positive = __ballot(cells[threadIdx.x] > 0); // expect: hazard truncated-ballot
    cells[threadIdx.x] = __popc(positive);
}
