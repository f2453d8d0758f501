// build: nvcc -std=c++17
// about: In the faulty twin, a kernel sizes a local array with a parameter. Here the size is a constant.
__global__ void smooth(int *v) {
    constexpr int width = 4;
    int window[width];
    for (int i = 0; i < width; ++i) window[i] = v[i];
    *v = window[*v];
}
