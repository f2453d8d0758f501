// build: nvcc -std=c++17
// about: throw is an error in a host-device function, with no kernel in sight.
__host__ __device__ int checked(int i, int n) {
  if (i >= n) throw i;  // expect: error exception-in-device-code
  return i;
}
