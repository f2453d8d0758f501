#include "analysis/libraries/names.h"

#include "support/map.h"
#include "support/path.h"

#include <pthread.h>

#define NARROW "{half,bfloat16}"
#define WIDE "{float,double,char,uchar,short,ushort,int,uint,ll,ull}"
#define CONVERSION "__{" NARROW "2" WIDE "," WIDE "2" NARROW "}"
/* With a default stream for each thread, the runtime's headers rename these calls. */
#define ANY_STREAM "{,_ptds,_ptsz,_spt}"

/* Braces list alternatives, as in a shell. `scope::*` is everything inside that class or namespace. */
static const struct row {
    const char *names;
    unsigned traits;
    struct libcudacxx_header counterpart;
} table[] = {
    /* The language, and the compilers' builtins */
    {"operator {new,delete}{,[]}", .traits = LIBRARY_ALLOCATION_FUNCTION},
    {"operator {new,delete}", .traits = LIBRARY_DEVICE_OVERLOAD},
    {"__builtin_{strlen,strcmp,memcmp,memchr,memmove,ctz{,s,l,ll,g},parity{,l,ll},bswap{16,32,64,128},"
     "{add,sub,mul}_overflow}",
     .traits = LIBRARY_HOST_ONLY_BUILTIN},
    {"__builtin_{{,a}{cos,sin,tan}{,h},atan2,cbrt,erf,erfc,exp{,10,2,m1},fdim,hypot,ilogb,{l,t}gamma,log{,10,1p,2,b},"
     "modf,nextafter,nexttoward,pow,remainder,remquo,scalbln,scalbn}l",
     .traits = LIBRARY_NEEDS_HOST_LIBM},

    /* The C library */
    {"{,std::}{printf,malloc,free,memcpy,memset,abs,clock,__assert_fail}", .traits = LIBRARY_DEVICE_OVERLOAD},

    /* The CUDA and HIP runtimes */
    {"{threadIdx,blockIdx,blockDim,gridDim,warpSize}", .traits = LIBRARY_BUILTIN_VARIABLE},
    {"{__{cuda,hip}PushCallConfiguration,{cuda,hip}ConfigureCall,cudaLaunchDevice,cudaGetParameterBuffer}",
     .traits = LIBRARY_CONFIGURES_LAUNCH},
    {"atomic{Add,AddNoRet,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}{,_block,_system}", .traits = LIBRARY_ATOMIC},
    {"{cuda,hip}Mem{set{,2D},cpy{,2D,Peer,{,2D}{To,From}Array}}{,Async}" ANY_STREAM,
     .traits = LIBRARY_TAKES_DEVICE_POINTER},
    {"hipMem{cpy{HtoD,DtoH,DtoD,WithStream},setD{8,16,32}}{,Async}", .traits = LIBRARY_TAKES_DEVICE_POINTER},
    {"{{cuda,hip}{MallocManaged,MallocHost,HostAlloc,HostRegister},hipHostMalloc,"
     "cuMem{AllocManaged,AllocHost_v2,HostAlloc,HostRegister_v2}}",
     .traits = LIBRARY_ALLOCATES_FOR_BOTH_SIDES},

    /* half and bfloat16 */
    {"__half", .traits = LIBRARY_HALF},
    {"half", .traits = LIBRARY_HALF | LIBRARY_ALIAS},
    {"__half2", .traits = LIBRARY_HALF | LIBRARY_PAIR},
    {"half2", .traits = LIBRARY_HALF | LIBRARY_PAIR | LIBRARY_ALIAS},
    {"__{nv,hip}_bfloat16", .traits = LIBRARY_BFLOAT16},
    {"nv_bfloat16", .traits = LIBRARY_BFLOAT16 | LIBRARY_ALIAS},
    {"hip_bfloat16", .traits = LIBRARY_BFLOAT16 | LIBRARY_HAS_NO_INTRINSICS},
    {"__{nv,hip}_bfloat162", .traits = LIBRARY_BFLOAT16 | LIBRARY_PAIR},
    {"nv_bfloat162", .traits = LIBRARY_BFLOAT16 | LIBRARY_PAIR | LIBRARY_ALIAS},
    {CONVERSION "{,_rn,_rz,_rd,_ru}", .traits = LIBRARY_HALF_CONVERSION},
    {"__" NARROW "2float", .traits = LIBRARY_IS_EXACT},
    {CONVERSION "_rz", .traits = LIBRARY_ROUNDS_TOWARD_ZERO},
    {CONVERSION "_rd", .traits = LIBRARY_ROUNDS_DOWN},
    {CONVERSION "_ru", .traits = LIBRARY_ROUNDS_UP},

    /* The standard library and libcu++ */
    {"std::{move,forward}", .traits = LIBRARY_REFERENCE_CAST},
    {"std::initializer_list{,::*}", .traits = LIBRARY_INITIALIZER_LIST},
    {"std::nothrow_t", .traits = LIBRARY_NOTHROW_TAG},
    {"std::{invoke_result,result_of}{,_t}", .traits = LIBRARY_RESULT_QUERY},
    {"cuda::std::{invoke_result,result_of}{,_t}", .traits = LIBRARY_RESULT_QUERY | LIBRARY_REFUSES_DEVICE_LAMBDA},
    {"std::*", .traits = LIBRARY_STANDARD},
    {"{std,thrust}::*", .traits = LIBRARY_MAY_OWN_RESOURCES},
    {"{std::array,{std,thrust}::{complex,pair}}", .traits = LIBRARY_PLAIN_VALUE},
    {"std::numeric_limits::*", LIBRARY_STANDS_ALONE, {"limits", 11}},
    {"std::array::*", .counterpart = {"array", 12}},
    {"std::complex::*", .counterpart = {"complex", 12}},
    {"std::{tuple::*,get,make_tuple,tie}", .counterpart = {"tuple", 12}},
    {"std::{pair::*,make_pair,exchange}", .counterpart = {"utility", 12}},
    {"std::swap", LIBRARY_STANDS_ALONE, {"utility", 12}},
    {"std::optional::*", .counterpart = {"optional", 13}},
    {"std::span::*", .counterpart = {"span", 13}},
    {"std::{min,max,clamp}", LIBRARY_STANDS_ALONE, {"algorithm", 13}},
    {"std::{min,max}", .counterpart = {"functional", 13}}, /* where there is no <cuda/std/algorithm> yet */
    {"std::{gcd,lcm,accumulate,iota}", LIBRARY_STANDS_ALONE, {"numeric", 13}},
    {"std::{plus,minus,multiplies,less,greater}::*", .counterpart = {"functional", 12}},

    /* Thrust, which is also the folder of its headers, and CUB */
    {"thrust", .traits = LIBRARY_RUNS_KERNELS},
    {"cub::Device{AdjacentDifference,Copy,For,Histogram,Memcpy,Merge,MergeSort,Partition,RadixSort,Reduce,"
     "RunLengthEncode,Scan,Segmented{RadixSort,Reduce,Sort},Select,Transform}",
     .traits = LIBRARY_RUNS_KERNELS},
};

struct entry {
    unsigned traits;
    libcudacxx_headers counterparts;
};

/* The table, written out. A scope's key ends in `::`. */
static struct arena arena;
static struct map entries;

static void add_name(const char *name, const struct row *row) {
    void **slot = map_slot(&arena, &entries, name, strcspn(name, "*"));
    if (!*slot) *slot = arena_new(&arena, struct entry);
    struct entry *entry = *slot;
    entry->traits |= row->traits;
    if (row->counterpart.name) array_push(&arena, &entry->counterparts, row->counterpart);
}

/* The `,` or `}` that ends the alternative which starts here. */
static const char *alternative_end(const char *at) {
    for (int depth = 0; depth > 0 || (*at != ',' && *at != '}'); at++) depth += (*at == '{') - (*at == '}');
    return at;
}

static void add_names(struct arena *scratch, const char *names, const struct row *row) {
    const char *open = strchr(names, '{'), *close = open;
    if (!open) {
        add_name(names, row);
        return;
    }
    while (*close != '}' || close == open) close = alternative_end(close + 1);
    for (const char *at = open; at != close; at = alternative_end(at + 1))
        add_names(scratch,
                  arena_format(scratch, "%.*s%.*s%s", (int)(open - names), names,
                               (int)(alternative_end(at + 1) - at - 1), at + 1, close + 1),
                  row);
}

static void write_table_out(void) {
    struct arena scratch = {0};
    for (size_t index = 0; index < COUNT_OF(table); index++) add_names(&scratch, table[index].names, &table[index]);
    arena_release(&scratch);
}

/* The name's own entry, joined with those of the scopes around it. */
static struct entry look_up(const char *name, size_t length) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, write_table_out);
    struct entry found = {0};
    for (size_t end = 1; end <= length; end++) {
        bool ends_scope = end > 1 && name[end - 1] == ':' && name[end - 2] == ':';
        const struct entry *entry = ends_scope || end == length ? map_get(&entries, name, end) : NULL;
        if (!entry) continue;
        found.traits |= entry->traits;
        if (entry->counterparts.count) found.counterparts = entry->counterparts;
    }
    return found;
}

unsigned library_traits(const char *name) { return look_up(name, strlen(name)).traits; }

unsigned library_traits_of_declaration(const char *name, bool in_system_header) {
    return in_system_header || builtin_name(name) || strchr(name, ':') ? library_traits(name) : 0;
}

unsigned library_traits_of_type(const char *spelling) {
    if (starts_with(spelling, "const ")) spelling += strlen("const ");
    return ends_with(spelling, "*") ? 0 : look_up(spelling, strcspn(spelling, "<[ ")).traits;
}

libcudacxx_headers library_counterparts(const char *name) { return look_up(name, strlen(name)).counterparts; }

const char *builtin_name(const char *name) {
    return starts_with(name, "__builtin_") ? name + strlen("__builtin_") : NULL;
}

/* Those for `long double` end in `l`, and have none. */
bool is_overloaded_math_function(const char *name, const char *header_path) {
    return equals(path_name(header_path), "mathcalls.h") && (!ends_with(name, "l") || equals(name, "ceil"));
}
