/* What a call expression calls, which libclang's own answer does not always say. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_CALL_SHAPE_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_CALL_SHAPE_H

#include "analysis/frontend/extract/extractor.h"

struct call_shape {
    CXCursor cursor;
    CXCursor callee;        /* no function, if the call is through a pointer */
    CXCursor name;          /* the expression that gives the callee; null for a constructor */
    CXCursor configuration; /* the call that stands for the `<<<...>>>` of a launch; or null */
    int argument_count;
    int first_parameter; /* the argument that it is given: 1 for a member operator */
};

/* `children` are the call's. */
struct call_shape shape_of_call(const struct extractor *extractor, CXCursor cursor, struct children children);
bool is_argument_at(const struct call_shape *call, CXCursor child, int index);
/* Whether the object's own class decides what is called, as it does through a pointer or a reference. */
bool is_dispatched(const struct call_shape *call);

#endif
