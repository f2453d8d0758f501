#pragma once

static const float jitter[] = {0.25f, 0.75f};

inline float offset(int sample) { return jitter[sample]; }
