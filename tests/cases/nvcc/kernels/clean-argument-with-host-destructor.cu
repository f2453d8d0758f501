// build: nvcc -std=c++17
// about: A kernel's parameter is copied and destroyed by the host.
struct Shared {
  float* data;
  Shared(const Shared& other);
  ~Shared();
};
__global__ void clear(Shared buffer) { buffer.data[threadIdx.x] = 0; }
void run(const Shared& buffer) { clear<<<1, 32>>>(buffer); }
