/* Findings as GitHub Actions workflow commands, which annotate a pull request. One line each, whatever the text. */
#include "server/cli/results.h"

#include "server/cli/characters.h"

static const char special_in_message[] = "%\r\n";
static const char special_in_property[] = "%\r\n:,";

static void print_escaped(const char *text, const char *special) {
    struct buffer escaped = {0};
    for (const char *end = text + strlen(text); text < end;) {
        if (strchr(special, *text))
            buffer_format(&escaped, "%%%02X", (unsigned)*text++);
        else
            add_harmless(&escaped, next_character(&text, end));
    }
    fputs(buffer_string(&escaped), stdout);
    buffer_release(&escaped);
}

static void print_opening(enum severity severity, const char *path) {
    printf("::%s ", severity <= SEVERITY_WARNING ? severity_name(severity) : "notice");
    if (!path) return;
    fputs("file=", stdout);
    print_escaped(path, special_in_property);
    putchar(',');
}

static void print_finding(const struct placed_finding *finding) {
    const struct location *place = &finding->place;
    print_opening(finding->severity, place->path);
    printf("line=%u,endLine=%u,", place->begin.line, place->end.line);
    /* GitHub takes columns only within one line. */
    if (place->begin.line == place->end.line) printf("col=%u,endColumn=%u,", place->begin.column, place->end.column);
    printf("title=%s::", finding->rule->name);
    /* The log shows only the message, and is all that there is past a step's first ten annotations. */
    print_escaped(place->path, special_in_message);
    printf(":%u:%u: ", place->begin.line, place->begin.column);
    print_escaped(finding->message, special_in_message);
    printf(" [%s]", finding->rule->name);
    array_each (note, &finding->notes) {
        fputs("%0A", stdout);
        print_escaped(note->place.path, special_in_message);
        printf(":%u:%u: note: ", note->place.begin.line, note->place.begin.column);
        print_escaped(note->message, special_in_message);
    }
    putchar('\n');
}

void print_as_github(const struct results *results) {
    array_each (problem, &results->problems) {
        print_opening(problem->severity, problem->path);
        if (problem->path && problem->line) printf("line=%u,", problem->line);
        fputs("title=xspaced::", stdout);
        if (problem->path) {
            print_escaped(problem->path, special_in_message);
            if (problem->line) printf(":%u", problem->line);
            fputs(": ", stdout);
        }
        print_escaped(problem->message, special_in_message);
        putchar('\n');
    }
    array_each (finding, &results->findings) print_finding(finding);
}
