// build: nvcc -std=c++17
// about: nvcc elides the copy of a returned local, and never looks at the host-only copy constructor.
struct Ticket { int id; __host__ __device__ Ticket(int id) : id(id) {} Ticket(const Ticket &other); };
__device__ Ticket issue() { Ticket ticket(1); return ticket; }
__global__ void first(int *out) { *out = issue().id; }
