// build: nvcc -std=c++17
// about: A constant pointer to a member is a scalar, and nvcc folds a constant's parts unless an index varies.
struct Point { int x, y; __host__ __device__ int sum() const { return x + y; } };
struct Line { Point from, to; };
constexpr auto axis = &Point::y;
constexpr auto total = &Point::sum;
const auto first = &Point::x;
constexpr Line diagonal{{0, 0}, {1, 1}};
constexpr Point corners[] = {{0, 0}, {1, 1}}, ends[] = {{2, 2}, {3, 3}}, near{1, 2};
int origin; // allow
struct Named { const char *name; };
struct Linked { int *cell; };
constexpr Named title{"plot"};
constexpr Linked link_to_host{&origin};
__device__ int length(Point p) { return p.x; }
__global__ void move(Point *p, bool flip) {
    p->*axis = (p->*total)() + p->*first;
    p->x = length(diagonal.to) + length(corners[1]) + (flip ? diagonal.to.x : diagonal.to.y);
    p->x = title.name[p->x];
    p->x = *link_to_host.cell; // expect: error host-variable-in-device-code
    p->y = length(ends[p->x]); // expect: error host-variable-in-device-code
    p->y = (flip ? near : *p).x; // expect: error host-variable-in-device-code
}
