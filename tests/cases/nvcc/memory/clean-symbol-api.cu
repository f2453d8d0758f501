// build: nvcc -std=c++17
// about: The symbol functions take device variables by name, also through a wrapper.
__constant__ float weights[9];
__device__ int hits;
template <class T> void upload(T& symbol, const void* from) { cudaMemcpyToSymbol(symbol, from, sizeof(T)); }
int exchange(const float* host_weights) {
  cudaMemcpyToSymbol(weights, host_weights, sizeof weights);
  upload(weights, host_weights);
  void* address;
  cudaGetSymbolAddress(&address, hits);
  cudaMemset(address, 0, sizeof(hits));
  int result;
  cudaMemcpyFromSymbol(&result, hits, sizeof(int));
  return result;
}
