// build: nvcc -std=c++17 --extended-lambda
// about: Aggregates, and classes with a constructor template or a default argument, can be the elements of a captured array.
struct Plain { int n; };
template <class T> struct Any { T n; template <class... U> Any(U...) : n(0) {} };
struct Optional { int n; Optional(int start = 0) : n(start) {} };
struct Required { int n; Required(int start) : n(start) {} };
struct Row { Required cells[1]; };
void prepare(Row row) {
    const Plain plain[2] = {};
    Any<int> any[2];
    Optional optional[2];
    auto body = [=] __device__ { return plain[0].n + any[0].n + optional[0].n + row.cells[0].n; };
}
