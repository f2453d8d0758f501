// build: nvcc -std=c++17
// about: Host code names a device function whose return type is deduced.
__device__ auto spacing(int n) { return 1.0 / n; }
int bytes() { return sizeof(decltype(spacing(2))); }  // expect: error deduced-type-outside-device-code
