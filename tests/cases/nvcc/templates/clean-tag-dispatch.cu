// build: nvcc -std=c++17
// about: Tags send each side to its own overload.
struct OnHost {};
struct OnDevice {};
void host_fill(float* v, int n);
template <class T> void fill(T* v, int n, OnHost) { host_fill(v, n); }
template <class T> __global__ void fill_kernel(T* v) { v[threadIdx.x] = 0; }
template <class T> void fill(T* v, int n, OnDevice) { fill_kernel<<<1, n>>>(v); }
template <class Where, class T> void clear(T* v, int n) { fill(v, n, Where{}); }
void run(float* host, float* device) {
  clear<OnHost>(host, 32);
  clear<OnDevice>(device, 32);
}
