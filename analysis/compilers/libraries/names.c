#include "analysis/compilers/libraries/table.h"

#define NARROW "{half,bfloat16}"
#define WIDE "{float,double,char,uchar,short,ushort,int,uint,ll,ull}"
#define CONVERSION "__{" NARROW "2" WIDE "," WIDE "2" NARROW "}"
#define LIBM_CALL                                                                                                      \
    "{{,a}{cos,sin,tan}{,h},atan2,cbrt,erf,erfc,exp{,10,2,m1},fdim,hypot,ilogb,{l,t}gamma,log{,10,1p,2,b},modf,"       \
    "nextafter,nexttoward,pow,remainder,remquo,scalbln,scalbn}"

const struct library_row library_table[] = {
    /* The language, and the compilers' builtins */
    {"operator {new,delete}{,[]}", .traits = LIBRARY_ALLOCATION_FUNCTION},
    {"operator {new,delete}", .traits = LIBRARY_DEVICE_OVERLOAD},
    {"__builtin_{str{len,{,n}{cmp,casecmp,cpy,cat,dup},{,r}chr,{,c}spn,pbrk,str},stp{,n}cpy,{,r}index,b{cmp,copy,zero},"
     "mem{cmp,chr,move,pcpy},calloc,realloc,free,abort,trap,{f,s,sn,v,vf,vs,vsn}printf,{,v}{,f,s}scanf}",
     .traits = LIBRARY_HOST_ONLY_BUILTIN},
    {"__builtin_{ctz{,s,l,ll,g},{parity,clrsb}{,l,ll},{clz,ffs,popcount}l,bswap{16,32,64,128},prefetch,"
     "expect_with_probability,{add,sub,mul}_overflow,{s,u}{add,sub,mul}{,l,ll}_overflow}",
     .traits = LIBRARY_HOST_ONLY_BUILTIN},
    {"__builtin_{is{{greater,less}{,equal},lessgreater,unordered,normal,inf_sign},signbit{f,l},"
     "{nexttoward,roundeven,c{abs,arg,{,a}{cos,sin,tan}{,h},exp,log,pow,proj,sqrt,real,imag,onj}}{,f,l},"
     "{" LIBM_CALL
     ",ceil,copysign,fabs,floor,fma,fmax,fmin,fmod,frexp,ldexp,{,l,ll}{rint,round},nearbyint,sqrt,trunc}l}",
     .traits = LIBRARY_HOST_ONLY_BUILTIN},
    {"__builtin_" LIBM_CALL "l", .traits = LIBRARY_NEEDS_HOST_LIBM},

    /* The C library */
    {"{,std::}{printf,malloc,free,memcpy,memset,abs,clock,__assert_fail}", .traits = LIBRARY_DEVICE_OVERLOAD},
    {"{,std::}{fprintf,vfprintf,puts,fputs,putchar,fputc,perror,fflush,stdout,stderr}", .remedy = REMEDY_PRINT},
    {"std::{basic_ostream::*,operator<<,endl,flush,cout,cerr,clog,setw,setprecision,setfill}", .remedy = REMEDY_STREAM},
    {"{{,std::}{exit,_Exit,quick_exit,abort},_exit,std::terminate}", .remedy = REMEDY_STOP},
    {"{{,std::}{fopen,fclose,fread,fwrite,fgets,fgetc,getchar,fscanf,scanf,fseek,ftell,feof,getenv},"
     "std::{basic_{istream,{,i,o}fstream}::*,operator>>,getline,cin}}",
     .remedy = REMEDY_FILE},
    {"{std::{vector,deque,list,forward_list,{,unordered_}{,multi}{map,set},queue,priority_queue,stack,valarray},"
     "__gnu_cxx::__normal_iterator,std::_{Rb_tree,List}{,_const}_iterator,std::__detail::_Node{,_const}_iterator}::*",
     .remedy = REMEDY_CONTAINER},
    {"{{,std::}{str{len,{,n}{cmp,cpy,cat},chr,str,tod,tol},ato{i,f,l},s{,n}printf,sscanf},"
     "std::{basic_{string,{,i,o}stringstream}::*,to_string,sto{i,l,f,d}}}",
     .remedy = REMEDY_STRING},
    {"{__gnu_cxx,std::__detail}::operator{==,!=}", .remedy = REMEDY_CONTAINER},
    {"std::{{unique,shared}_ptr::*,make_{unique,shared}}", .remedy = REMEDY_OWNER},
    {"std::function::*", .remedy = REMEDY_CALLABLE},
    {"{{,std::}{,s}rand,rand_r,{,s}random,{d,e,l,s}rand48,"
     "std::{random_device,{mersenne_twister,linear_congruential}_engine,"
     "{uniform_{real,int},normal,bernoulli,exponential,poisson}_distribution}::*}",
     .remedy = REMEDY_RANDOM},
    {"{{,std::}time,gettimeofday,clock_gettime,std::chrono::{system,steady}_clock::*}", .remedy = REMEDY_CLOCK},
    {"std::{mutex,lock_guard,unique_lock,scoped_lock,atomic,__atomic_base}::*", .remedy = REMEDY_LOCK},
    {"{qsort,std::{{,stable_}sort,{lower,upper}_bound,{min,max}_element,find{,_if},copy{,_n},fill{,_n},reverse,"
     "transform,count{,_if},inner_product}}",
     .remedy = REMEDY_ALGORITHM},

    /* The CUDA and HIP runtimes */
    {"{threadIdx,blockIdx,blockDim,gridDim,warpSize}", .traits = LIBRARY_BUILTIN_VARIABLE},
    {"{__{cuda,hip}PushCallConfiguration,{cuda,hip}ConfigureCall,cudaLaunchDevice,cudaGetParameterBuffer}",
     .traits = LIBRARY_CONFIGURES_LAUNCH},
    {"atomic{Add,AddNoRet,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}{,_block,_system}", .traits = LIBRARY_ATOMIC},
    {"{cuda,hip}Mem{set{,2D},cpy{,2D,Peer,{,2D}{To,From}Array}}{,Async}" ANY_STREAM,
     .traits = LIBRARY_TAKES_DEVICE_POINTER},
    {"{cuda,hip}MemcpyToSymbol{,Async}" ANY_STREAM, .traits = LIBRARY_SETS_SYMBOL},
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
    {"std::numeric_limits::*", LIBRARY_STANDS_ALONE, .counterpart = {"limits", 11}},
    {"std::array::*", .counterpart = {"array", 12}},
    {"std::complex::*", .counterpart = {"complex", 12}},
    {"std::{tuple::*,get,make_tuple,tie}", .counterpart = {"tuple", 12}},
    {"std::{pair::*,make_pair,exchange}", .counterpart = {"utility", 12}},
    {"std::swap", LIBRARY_STANDS_ALONE, .counterpart = {"utility", 12}},
    {"std::optional::*", .counterpart = {"optional", 13}},
    {"std::span::*", .counterpart = {"span", 13}},
    {"std::{min,max,clamp}", LIBRARY_STANDS_ALONE, .counterpart = {"algorithm", 13}},
    {"std::{min,max}", .counterpart = {"functional", 13}}, /* where there is no <cuda/std/algorithm> yet */
    {"std::{gcd,lcm,accumulate,iota}", LIBRARY_STANDS_ALONE, .counterpart = {"numeric", 13}},
    {"std::{plus,minus,multiplies,less,greater}::*", .counterpart = {"functional", 12}},

    /* Thrust, which is also the folder of its headers, and CUB */
    {"thrust", .traits = LIBRARY_RUNS_KERNELS},
    {"cub::Device{AdjacentDifference,Copy,For,Histogram,Memcpy,Merge,MergeSort,Partition,RadixSort,Reduce,"
     "RunLengthEncode,Scan,Segmented{RadixSort,Reduce,Sort},Select,Transform}",
     .traits = LIBRARY_RUNS_KERNELS},
};

const size_t library_row_count = COUNT_OF(library_table);
