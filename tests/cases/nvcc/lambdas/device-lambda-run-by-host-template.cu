// build: nvcc -std=c++17 --extended-lambda
// about: A host template calls the device lambda that it was given: a dependent call, which nvcc does not check.
template <class Body> void serial_for(int n, Body body) {
  for (int i = 0; i < n; ++i) body(i);  // expect: hazard device-function-runs-on-host
}
void run(float* cells) {
  serial_for(8, [=] __device__ (int i) { cells[i] = 0; });  // allow
}
