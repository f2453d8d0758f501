// build: nvcc -std=c++17 --extended-lambda
// about: The closure's destructor is host-device, and so is warned of a capture's host-only one.
template <class F> __global__ void run(F f) { f(); }
struct Buffer { int *data; ~Buffer(); };  // allow
void clear(Buffer &buffer) { run<<<1, 1>>>([=] __device__ { *buffer.data = 0; }); }  // expect: warning host-call-in-host-device-code
