// build: nvcc -std=c++17
// about: Each file has its own device code, and the host's stubs are weak.
[[gnu::weak]] __device__ int hook() { return 1; }
int main() {}
