// build: nvcc -std=c++17
// about: The device constructor gives the member its own value, so the host initialiser does not run.
int next_serial();
struct Particle {
  int serial = next_serial();
  Particle() {}
  __device__ explicit Particle(int s) : serial(s) {}
};
__global__ void spawn(int* out) { *out = Particle(threadIdx.x).serial; }
int spawn_on_host() { return Particle().serial; }
