// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang emits no device copy of a constant that is internal, inline or a template's.
#include <hip/hip_runtime.h>
void quit();
void (*const internal[])() = {quit};
struct Shell { static constexpr void (*command)() = quit; };
template <class T> struct Table { static void (*const entry)(); };
template <class T> void (*const Table<T>::entry)() = quit;
void use() { internal[0](); Shell::command(); Table<int>::entry(); }
