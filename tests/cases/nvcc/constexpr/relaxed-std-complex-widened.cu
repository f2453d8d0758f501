// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: Widening a std::complex converts a _Complex, which gives NaN on the device.
#include <complex>
__global__ void widen(const std::complex<float> *in, double *out) { *out = std::complex<double>(*in).real(); }  // expect: hazard relaxed-constexpr-host-code
