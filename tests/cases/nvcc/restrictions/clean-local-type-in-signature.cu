// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a host-device lambda returns a type that is local to its function. Here the type is at namespace scope.
struct Cell { int row, column; };
int column_of(int at) {
    
    auto split = [] __host__ __device__(int i) { return Cell{i / 8, i % 8}; };
    return split(at).column;
}
