// build: nvcc -std=c++17
// about: A host function arrives as a non-type template argument.
float soften(float v);
template <float (*Op)(float)> __global__ void map(float* v) {
  *v = Op(*v);  // expect: error host-call-in-device-code
}
void run(float* v) { map<soften><<<1, 1>>>(v); }  // allow
