// build: nvcc -std=c++17 -rdc=true
// about: A launch in another file keeps the kernel, and so what it calls is needed.
__global__ void paint(int *p);
int main() { paint<<<1, 1>>>(nullptr); }
