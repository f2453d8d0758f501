// build: nvcc -std=c++17
// about: The host computes in long double and hands over a double.
struct Reference { long double exact; };
__global__ void store(double value, double* out) { *out = value; }
void run(const Reference& reference, double* out) {
  const long double third = reference.exact / 3.0L;
  store<<<1, 1>>>(third, out);
}
