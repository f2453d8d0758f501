// build: nvcc -std=c++17 --extended-lambda
// about: The host sizes an array at run time, wherever in the bound it calls an extended lambda.
#define HALO 2
int stage() {
    auto cube = [] __host__ __device__(int v) { return v * v * v; };
    int spaced[ cube(2) ], padded[HALO + cube(2)], bracketed[(cube(2))];
    typedef int Row[2 * cube(2)];
    return sizeof spaced + sizeof padded + sizeof bracketed + sizeof(Row);
}
