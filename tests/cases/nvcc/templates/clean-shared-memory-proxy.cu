// build: nvcc -std=c++17
// about: The usual proxy for dynamic shared memory in a template.
template <class T> struct SharedMemory {
  __device__ operator T*() {
    extern __shared__ int storage[];
    return reinterpret_cast<T*>(storage);
  }
};
template <class T, unsigned Block> __global__ void reverse(T* v) {
  T* tile = SharedMemory<T>();
  tile[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = tile[Block - 1 - threadIdx.x];
}
template <class T> void launch(T* v) { reverse<T, 64><<<1, 64, 64 * sizeof(T)>>>(v); }
template void launch<float>(float*);
template void launch<double>(double*);
