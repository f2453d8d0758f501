// build: nvcc -std=c++17
// about: A host-device function builds an object with a host-only constructor.
struct Timer {
  long start;
  Timer();
};
__host__ __device__ long started() {
  Timer timer;  // expect: warning host-call-in-host-device-code
  return timer.start;
}
