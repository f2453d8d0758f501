struct Ruler {
    float ticks[2];
};
struct Buffers {
    float *in, *out;
};
void lay_out(const Ruler &ruler, float *spots);
void copy(const Buffers &buffers);
void clear(Buffers buffers);
void mark(float *&cells);
