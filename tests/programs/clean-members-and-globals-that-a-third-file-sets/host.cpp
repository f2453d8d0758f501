// build: g++ -std=c++17
// about: these are the only stores of host memory
#include "grid.h"
void move_to_host(Grid &grid) { grid.cells = grid.halo = weights = new float(); }
