// build: nvcc -std=c++17
// about: A plain if (false) does not hide a host call.
void dump(const float* v);
__global__ void scale(float* v) {
  if (false)
    dump(v);  // expect: error host-call-in-device-code
  *v *= 2;
}
