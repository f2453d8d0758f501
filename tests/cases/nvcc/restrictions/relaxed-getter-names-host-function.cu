// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: Under the relaxed flag, a constexpr getter that only the host calls names a host method.
struct Port { void open(int); };
template <class F, F f> struct Bind { static constexpr F get() { return f; } };  // expect: error host-call-in-device-code
template <class B> int enlist() { auto method = B::get(); return method != nullptr; }
template <class B> struct Slot { static int id; };
template <class B> int Slot<B>::id = enlist<B>();
int id() { return Slot<Bind<decltype(&Port::open), &Port::open>>::id; }
__global__ void idle() {}  // allow
