// build: nvcc -std=c++17
// about: No path leads to these dependent calls, so the host never runs the stub.
__device__ int mix(int v) { return v + 1; }
template <class T> void never(T) { for (; false;) mix(T{}); }
template <int N, class T> void empty_range(T) { for (int i = 0; i < N; i++) mix(T{}); }
template <class T> void returned(T) { if (sizeof(T) == 4) return; mix(T{}); }
template <class T> void other_case(T) { switch (sizeof(T)) { case 1: mix(T{}); break; case 4: break; default: mix(T{}); } }
template <class T> void left(T) { do { break; mix(T{}); } while (false); }
template <class T> bool chained(T v) { return sizeof(T) == 1 && v > 0 && mix(v); }
int main() { never(1), empty_range<0>(1), returned(1), other_case(1), left(1), chained(1); }
