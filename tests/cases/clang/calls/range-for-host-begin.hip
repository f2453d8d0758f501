// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A range's begin and end are host-only.
#include <hip/hip_runtime.h>
struct Row {
  float cells[4];
  const float* begin() const { return cells; }
  const float* end() const { return cells + 4; }
};
__global__ void total(Row row, float* sum) {
  for (float cell : row)  // expect: error host-call-in-device-code
    *sum += cell;
}
