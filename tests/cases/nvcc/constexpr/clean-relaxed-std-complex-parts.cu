// build: nvcc -std=c++20 --expt-relaxed-constexpr
// about: Construction, copies, parts, negation, conj, norm and equality of std::complex work on the device.
#include <complex>
__global__ void mirror(std::complex<double> *z, double *out) {
  std::complex<double> mirrored = std::conj(-z[0]);
  z[1] = mirrored;
  *out = std::norm(mirrored) + mirrored.real() + (z[0] == z[1]);
}
