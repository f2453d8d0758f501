// build: nvcc -std=c++17
// about: A suppression covers the calls that are written under it, wherever they are instantiated.
int next_serial();
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20011, 20014
template <class T> __host__ __device__ T quiet() { return next_serial(); }
#pragma nv_diagnostic pop
__host__ __device__ int loud() { return next_serial(); }  // expect: warning host-call-in-host-device-code
int run() { return quiet<int>(); }
