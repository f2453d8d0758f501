// build: nvcc -std=c++17
// about: it hands its stack to the wrapper
void reset(float *cells);
int main() {
    float cells[4];
    reset(cells); // expect: hazard host-memory-in-device-code
    return cudaDeviceSynchronize() != cudaSuccess;
}
