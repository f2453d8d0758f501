struct View {
    const float *cells;
    int size;
};
struct Grid {
    Grid();
    View view() const;
    float *cells, *halo;
};
extern float *weights;
void allocate(float **cells);
void load_weights();
