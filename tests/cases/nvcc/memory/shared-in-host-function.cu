// build: nvcc -std=c++17
// about: A host function declares a __shared__ local.
float first() {
  __shared__ float tile[32];  // expect: error invalid-memory-space
  return sizeof tile;
}
