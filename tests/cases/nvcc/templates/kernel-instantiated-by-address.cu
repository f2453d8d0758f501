// build: nvcc -std=c++17
// about: Taking a kernel's address instantiates it.
struct Gamma { float operator()(float v) const { return v * v; } };
template <class Op> __global__ void map(float* v) {
  *v = Op{}(*v);  // expect: error host-call-in-device-code
}
const void* entry() { return reinterpret_cast<const void*>(&map<Gamma>); }  // allow
