// build: nvcc -std=c++17
// about: nvcc warns of any host reference, and then uses its referent.
constexpr int rows = 4;
constexpr const int &height = rows;
__device__ int depth;
constexpr int &alias = depth;
int width;
constexpr int &span = width;
__global__ void measure(int *out) {
    out[0] = height; // expect: warning host-variable-in-device-code
    out[1] = alias; // expect: warning host-variable-in-device-code
    out[2] = span; // expect: error host-variable-in-device-code
}
