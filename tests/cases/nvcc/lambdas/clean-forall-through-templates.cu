// build: nvcc -std=c++17 --extended-lambda
// about: A device lambda is forwarded through host templates that never call it.
template <class Body> __global__ void strided(int n, Body body) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) body(i);
}
namespace exec {
template <class Body> void launch(int n, const Body& body) { strided<<<1, 128>>>(n, body); }
template <class Body> void forall(int n, Body&& body) { launch(n, static_cast<Body&&>(body)); }
}
template <class T> struct Vector {
  T* data;
  int size;
  void fill(T value) {
    T* cells = data;
    exec::forall(size, [=] __device__ (int i) { cells[i] = value; });
  }
};
void run(Vector<float> v) { v.fill(1); }
