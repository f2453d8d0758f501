// build: nvcc -std=c++20
// about: Generic, template and nested lambdas in a kernel are all device code.
template <class F> __device__ void twice(F&& f) { f(0); f(1); }
__global__ void fill(float* v) {
  auto put = [&]<class T>(int at, T value) { v[at] = value; };
  twice([&](auto i) { twice([&](int j) { put(2 * i + j, threadIdx.x); }); });
}
