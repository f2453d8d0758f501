// build: nvcc -std=c++17 --extended-lambda
// about: A host-device lambda returns a type that is local to its function.
int column_of(int at) {
    struct Cell { int row, column; };
    auto split = [] __host__ __device__(int i) { return Cell{i / 8, i % 8}; };  // expect: error extended-lambda-restriction
    return split(at).column;
}
