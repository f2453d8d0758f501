// build: hipcc -std=c++17 --offload-arch=gfx942:xnack+
// about: Where the two sides share their page tables, the host may use the device's memory.
#include <hip/hip_runtime.h>

int first() { int *cells; (void)hipMalloc(&cells, 4); *cells = 7; return *cells; }
