// build: nvcc -std=c++17
// about: A temporary in a kernel has a host-only destructor.
struct Ticket {
  int id;
  __device__ explicit Ticket(int i) : id(i) {}
  ~Ticket() { id = -1; }
};
__global__ void issue(int* out) {
  *out = Ticket(7).id;  // expect: error host-call-in-device-code
}
