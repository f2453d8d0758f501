// build: nvcc -std=c++17
// about: A label, a case that falls through and a loop that runs all lead to their calls.
__device__ int mix(int v) { return v + 1; }
template <class T> void jumped(T) { goto again; return; again: mix(T{}); } // expect: hazard device-function-runs-on-host
template <class T> void fallen(T) { switch (sizeof(T)) { case 4: case 8: ; case 1: mix(T{}); } } // expect: hazard device-function-runs-on-host
template <class T> void unmatched(T) { switch (sizeof(T)) { case 1: break; default: mix(T{}); } } // expect: hazard device-function-runs-on-host
template <class T> void looped(T) { for (unsigned long i = 0; i < ~0ul; i++) mix(T{}); } // expect: hazard device-function-runs-on-host
template <class T> void perhaps(T v) { if (v) return; mix(T{}); } // expect: hazard device-function-runs-on-host
template <class T> void branched(T) { if constexpr (sizeof(T) == 4) mix(1); } // expect: hazard device-function-runs-on-host
int main(int count, char **) { jumped(1), fallen(1), unmatched(1), looped(1), perhaps(count), branched(1); }
