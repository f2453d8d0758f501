// build: nvcc -nohdmoveforward
// about: -nohdmoveforward leaves std::move host-only
#include <utility>
__global__ void fill(int *p) { *p = std::move(p[1]); } // expect: error constexpr-call-across-spaces
