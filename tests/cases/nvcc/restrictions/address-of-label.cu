// build: nvcc -std=c++17
// about: A kernel takes a label's address, which is an extension of GCC's.
__global__ void skip(int *v) {
    void *next = &&done;  // expect: error unsupported-in-device-code
    if (*v) goto *next;
    *v = 1;
done:;
}
