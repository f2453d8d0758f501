// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang puts a static const table of host methods on the device too, where they stay undefined.
#include <hip/hip_runtime.h>
struct Shell {
    using Command = void (Shell::*)();
    static const Command commands[1];
    void quit();
};
const Shell::Command Shell::commands[1] = {&Shell::quit};  // expect: hazard undefined-device-symbol
void Shell::quit() {}
