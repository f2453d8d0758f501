// build: nvcc -std=c++17
// about: nv_diag_default ends a suppression that a macro began.
#define QUIET _Pragma("nv_diag_suppress 20012")
#define LOUD _Pragma("nv_diag_default 20012")
QUIET
struct Point { __host__ __device__ Point() = default; };
LOUD
struct Size { __device__ ~Size() = default; };  // expect: warning ignored-specifier
