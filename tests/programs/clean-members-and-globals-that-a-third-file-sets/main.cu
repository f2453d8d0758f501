// build: nvcc -std=c++17
// about: a plain C++ file gives the members and the global host memory before the host reads them
#include "grid.h"
void move_to_host(Grid &grid);
float first(const Grid &grid) { return *grid.cells; }
float edge(const Grid &grid) { return *grid.halo; }
float viewed(const Grid &grid) { return *grid.view().cells; }
float weight() { return *weights; }
int main() {
    Grid grid;
    load_weights();
    move_to_host(grid);
    return first(grid) + edge(grid) + viewed(grid) + weight() != 0;
}
