// build: nvcc -std=c++17
// about: A kernel sizes a local array with a parameter.
__global__ void smooth(int *v, int width) {
    
    int window[width];  // expect: error unsupported-in-device-code
    for (int i = 0; i < width; ++i) window[i] = v[i];
    *v = window[*v];
}
