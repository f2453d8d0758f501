// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A host call sits under three constexpr functions.
int report_overflow(int n);
constexpr int checked(int n) { return n < 1000 ? n : report_overflow(n); }  // allow
template <class T> constexpr T doubled(T n) { return checked(2 * n); }  // allow
struct Counter {
  int n;
  constexpr int next() const { return doubled(n) + 1; }  // allow
};
__global__ void step(Counter c, int* out) {
  *out = c.next();  // expect: hazard relaxed-constexpr-host-code
}
