// build: nvcc -std=c++17
// about: The object with a host vtable is a member of the argument.
struct Curve {
  __host__ __device__ virtual float at(float v) const { return v; }
};
struct Settings { Curve curve; };
__device__ float sample(const Curve& curve, float v) { return curve.at(v); }  // allow
__global__ void grade(Settings settings, float* v) { *v = sample(settings.curve, *v); }  // allow
void run(float* v) {
  Settings settings;
  grade<<<1, 1>>>(settings, v);  // expect: hazard polymorphic-kernel-argument
}
