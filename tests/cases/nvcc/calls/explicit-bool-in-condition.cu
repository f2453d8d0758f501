// build: nvcc -std=c++17
// about: A condition calls a host-only explicit conversion.
struct Handle {
  int* raw;
  explicit operator bool() const { return raw != nullptr; }
};
__global__ void touch(Handle h) {
  if (h)  // expect: error host-call-in-device-code
    *h.raw = 1;
}
