// build: nvcc -std=c++17
// about: In the faulty twin, a kernel takes a label's address, which is an extension of GCC's. Here it jumps to the label by name.
__global__ void skip(int *v) {
    if (*v) goto done;
    *v = 1;
done:;
}
