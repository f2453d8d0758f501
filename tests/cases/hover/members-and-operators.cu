// build: nvcc -std=c++17
// about: Members, operators and constructors each have their own space.
struct Vec {
    float x;
    __host__ __device__ explicit Vec(float x) : x(x) {} // hover: Vec = __host__ __device__
    __device__ float norm() const { return x; } // hover: norm = __device__
    void print() const; // hover: print = __host__
    friend __device__ float dot(Vec a, Vec b) { return a.x * b.x; } // hover: dot = __device__
};
__global__ void measure(Vec *v, float *out) { // hover: measure = __global__
    *out = v->norm(); // hover: norm = __device__
    *out += dot(v[0], v[1]); // hover: dot = __device__
}
