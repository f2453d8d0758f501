// build: nvcc -std=c++17
// about: The configuration and the arguments of a launch are evaluated on the host, default arguments too.
int blocks_for(int n);
float default_scale();
__global__ void scale(float* v, float by = default_scale()) { v[threadIdx.x] *= by; }
void run(float* v, int n) {
  scale<<<blocks_for(n), dim3(32, 1), 0, nullptr>>>(v, 2 * default_scale());
  scale<<<blocks_for(n), 32>>>(v);
}
