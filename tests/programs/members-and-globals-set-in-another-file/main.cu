// build: nvcc -std=c++17
// about: the host reads members and a global that only ever get device memory, in another file
#include "grid.h"
float first(const Grid &grid) { return *grid.cells; } // expect: hazard device-memory-in-host-code
float edge(const Grid &grid) { return *grid.halo; } // expect: hazard device-memory-in-host-code
float viewed(const Grid &grid) { return *grid.view().cells; } // expect: hazard device-memory-in-host-code
float weight() { return *weights; } // expect: hazard device-memory-in-host-code
int main() {
    Grid grid;
    load_weights();
    return first(grid) + edge(grid) + viewed(grid) + weight() != 0;
}
