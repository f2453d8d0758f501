// build: hipcc --offload-arch=gfx90a -Werror -Wno-error=gpu-maybe-wrong-side
// about: -Wno-error=gpu-maybe-wrong-side keeps this a warning under -Werror
#include <hip/hip_runtime.h>
template <class F> __global__ void each(F f) { f(); }
struct Grid {
    int *cells;
    void clear() { each<<<1, 1>>>([this] { *cells = 0; }); } // expect: warning host-this-capture
};
