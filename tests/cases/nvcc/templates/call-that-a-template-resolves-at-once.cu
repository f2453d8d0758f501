// build: nvcc -std=c++17
// about: The call depends on no parameter of its template, so nvcc instantiates and checks its callee as it reads it.
struct Lane { __device__ int id() const { return 1; } };
template <class T> __host__ __device__ auto id_of(T t) { return t.id(); } // expect: error device-call-in-host-code
template <class T> __global__ void read(T *out) { *out = id_of(Lane{}); }
template <class T> __host__ __device__ int typed_id_of(T t) { return t.id(); }
template <class T> __global__ void read_typed(T *out) { *out = typed_id_of(Lane{}); }
void run(int *out) { read<<<1, 1>>>(out); read_typed<<<1, 1>>>(out); }
