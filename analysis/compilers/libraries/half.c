#include "analysis/compilers/libraries/half.h"

#include "analysis/compilers/libraries/names.h"

bool is_narrow_type(const char *type) {
    unsigned traits = library_traits_of_type(type);
    return traits & (LIBRARY_HALF | LIBRARY_BFLOAT16) && !(traits & (LIBRARY_PAIR | LIBRARY_HAS_NO_INTRINSICS));
}

bool is_pair_type(const char *type) { return library_traits_of_type(type) & LIBRARY_PAIR; }

/* Returns the type's name as the intrinsics spell it, or NULL if they have none for it. */
static const char *short_name(const char *type) {
    static const char *const names[][2] = {
        {"float", "float"}, {"double", "double"},         {"int", "int"},      {"unsigned int", "uint"},
        {"short", "short"}, {"unsigned short", "ushort"}, {"long long", "ll"}, {"unsigned long long", "ull"},
        {"long", "ll"},     {"unsigned long", "ull"},
    };
    if (is_narrow_type(type)) return library_traits_of_type(type) & LIBRARY_HALF ? "half" : "bfloat16";
    if (starts_with(type, "const ")) type += strlen("const ");
    for (size_t index = 0; index < COUNT_OF(names); index++)
        if (equals(type, names[index][0])) return names[index][1];
    return NULL;
}

bool is_number_type(const char *type) { return short_name(type) && !is_narrow_type(type); }

const char *half_intrinsic(struct arena *arena, const char *from, const char *to) {
    bool widens = is_narrow_type(from);
    if (widens ? !is_number_type(to) : !is_number_type(from) || !is_narrow_type(to)) return NULL;
    from = short_name(from);
    to = equals(short_name(to), "double") ? "float" : short_name(to);
    const char *other = widens ? to : from;
    bool is_integer = !equals(other, "float") && !equals(other, "double");
    return arena_format(arena, "__%s2%s%s", from, to, !is_integer ? "" : widens ? "_rz" : "_rn");
}

const char *half_operator_intrinsic(struct arena *arena, const char symbol[2], bool is_unary, const char *type) {
    static const char *const names[][2] = {{"==", "__heq"}, {"!=", "__hne"}, {"<=", "__hle"}, {">=", "__hge"},
                                           {"<", "__hlt"},  {">", "__hgt"},  {"+", "__hadd"}, {"-", "__hsub"},
                                           {"*", "__hmul"}, {"/", "__hdiv"}};
    const char *name = NULL;
    for (size_t index = 0; !name && index < COUNT_OF(names); index++)
        if (strncmp(symbol, names[index][0], strlen(names[index][0])) == 0) name = names[index][1];
    if (name && is_unary && symbol[0] != symbol[1] && symbol[1] != '=') name = symbol[0] == '-' ? "__hneg" : NULL;
    if (!name || !is_pair_type(type)) return name;
    return equals(name, "__hdiv") ? "__h2div" : arena_format(arena, "%s2", name);
}

const char *rounding_of(const char *intrinsic) {
    unsigned traits = library_traits(intrinsic);
    if (traits & LIBRARY_ROUNDS_TOWARD_ZERO) return "rounds toward zero";
    if (traits & LIBRARY_ROUNDS_DOWN) return "rounds down";
    if (traits & LIBRARY_ROUNDS_UP) return "rounds up";
    return traits & LIBRARY_IS_EXACT ? "is exact" : "rounds to nearest even";
}

const char *half_switch_macro(struct arena *arena, const char *runtime, const char *type, const char *feature) {
    return arena_format(arena, "__%s_NO_%s%s_%s__", runtime,
                        library_traits_of_type(type) & LIBRARY_BFLOAT16 ? "BFLOAT16" : "HALF",
                        is_pair_type(type) ? "2" : "", feature);
}
