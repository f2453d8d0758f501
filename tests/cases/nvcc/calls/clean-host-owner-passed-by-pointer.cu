// build: nvcc -std=c++17
// about: A kernel reads an object with host-only special members, but never makes or destroys one.
struct Mesh {
  float* vertices;
  int count;
  Mesh();
  Mesh(const Mesh&);
  ~Mesh();
  __host__ __device__ float vertex(int i) const { return vertices[i]; }
};
__device__ float first(const Mesh& mesh) { return mesh.vertex(0); }
__global__ void read(const Mesh* mesh, float* out) {
  const Mesh& same = *mesh;
  *out = first(same) + same.count;
}
