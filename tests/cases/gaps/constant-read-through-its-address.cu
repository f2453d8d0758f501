// build: nvcc -std=c++17
// about: nvcc folds a read through an address that is taken on the spot.
constexpr int limits[] = {1, 2};
__global__ void first(int *out) { *out = *limits; } // gap: extra error host-variable-in-device-code
