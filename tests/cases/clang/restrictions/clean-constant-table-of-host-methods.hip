// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, clang puts a static const table of host methods on the device too, where they stay undefined. Here the table is not const.
#include <hip/hip_runtime.h>
struct Shell {
    using Command = void (Shell::*)();
    static Command commands[1];
    void quit();
};
Shell::Command Shell::commands[1] = {&Shell::quit};
void Shell::quit() {}
