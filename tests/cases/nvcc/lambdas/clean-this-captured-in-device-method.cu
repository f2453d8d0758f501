// build: nvcc -std=c++17
// about: A lambda in a device method captures a device this.
struct Stencil {
  float weights[3];
  __device__ float apply(const float* v) const {
    auto term = [&](int i) { return weights[i] * v[i]; };
    return term(0) + term(1) + term(2);
  }
};
__global__ void smooth(Stencil stencil, float* v) { *v = stencil.apply(v); }
