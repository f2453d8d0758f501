// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: In the faulty twin, under the relaxed flag, a constexpr getter that only the host calls names a host method. Here the getter is not constexpr.
struct Port { void open(int); };
template <class F, F f> struct Bind { static F get() { return f; } };
template <class B> int enlist() { auto method = B::get(); return method != nullptr; }
template <class B> struct Slot { static int id; };
template <class B> int Slot<B>::id = enlist<B>();
int id() { return Slot<Bind<decltype(&Port::open), &Port::open>>::id; }
__global__ void idle() {}
