/* ocfe-bench races ocfe against its peers and prints the figures as Markdown. docs/benchmark.md
 * has the method. */
#include "report.h"
#include "util.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PARTS "corpus,small,threads,scaling,features,intel,debug,cxx"
#define PEERS "direct,opencl-clang-2026,opencl-clang-15,clang-15,clang-22"
#define INTEL_FRONT_ENDS "ocfe-opencl-clang,opencl-clang-14"
#define INTEL_COMPILERS "ocloc-ocfe,ocloc"
#define OCFE_AND_DIRECT "ocfe,direct"
#define SETS                                                                                       \
    "piglit,darktable,hashcat-data,pocl-tests,python3-pyopencl,python3-silx,ufo-filters-data"

static const char usage[] =
    "usage: ocfe-bench [OPTION...]\n"
    "  --parts=LIST   of " PARTS " (default: the first four)\n"
    "  --sets=LIST    of " SETS "\n"
    "  --sides=LIST   of ocfe,ocfe-in-process,ocfe-cached,cli,cli-cached,layer,driver,\n"
    "                 " PEERS ",\n"
    "                 " INTEL_FRONT_ENDS "," INTEL_COMPILERS "\n"
    "  --rows=N       at most N rows of each set (default: all, but 6 of hashcat-data)\n"
    "  --device=NAME  a built-in device or a device file, for ocfe\n"
    "  --corpus=DIR   the unpacked corpus (default: deps/corpus in the build folder)\n"
    "  --per-row      also print the time of each row\n"
    "  --plot=FILE    draw the corpus races as SVG\n"
    "Set OCFE_BENCH_VERBOSE to see what the sides print.\n";

static struct {
    const char *parts, *sets, *sides, *device, *corpus, *plot;
    size_t rows; /* 0: each part's own default */
    bool per_row;
} chosen = {.parts = "corpus,small,threads,scaling", .corpus = BUILD_DIR "/deps/corpus"};

static bool ocfe_failed;

static const char *checked_list(const char *list, const char *known)
{
    char *copy = text_of("%s", list);
    char **names = split(copy, ",");
    for (char **name = names; *name; name++) {
        if (!known)
            side_named(*name);
        else if (!listed(known, *name))
            die("'%s' is not one of %s", *name, known);
    }
    free(names);
    free(copy);
    return list;
}

/* Sides run in another folder. A name that is no file is kept as it is. */
static const char *absolute(const char *path)
{
    const char *resolved = realpath(path, NULL);
    return resolved ? resolved : path;
}

static void read_options(int count, char **arguments)
{
    static const struct option options[] = {
        {"parts", required_argument, NULL, 'p'},  {"sets", required_argument, NULL, 't'},
        {"sides", required_argument, NULL, 's'},  {"rows", required_argument, NULL, 'n'},
        {"device", required_argument, NULL, 'd'}, {"corpus", required_argument, NULL, 'c'},
        {"plot", required_argument, NULL, 'o'},   {"per-row", no_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},         {0}};
    for (int letter; (letter = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        if (letter == 'p')
            chosen.parts = checked_list(optarg, PARTS);
        else if (letter == 't')
            chosen.sets = checked_list(optarg, SETS);
        else if (letter == 's')
            chosen.sides = checked_list(optarg, NULL);
        else if (letter == 'n' && strtol(optarg, NULL, 10) > 0)
            chosen.rows = strtoul(optarg, NULL, 10);
        else if (letter == 'd')
            chosen.device = absolute(optarg);
        else if (letter == 'c')
            chosen.corpus = absolute(optarg);
        else if (letter == 'o')
            chosen.plot = optarg;
        else if (letter == 'r')
            chosen.per_row = true;
        else {
            fputs(usage, letter == 'h' ? stdout : stderr);
            exit(letter == 'h' ? 0 : 2);
        }
    }
    if (optind < count)
        die("unexpected argument '%s'", arguments[optind]);
}

static size_t rows_or(size_t fallback)
{
    return chosen.rows ? chosen.rows : fallback;
}

static const char *sides_or(const char *fallback)
{
    return chosen.sides ? chosen.sides : fallback;
}

static void enter(race *self, side entrant)
{
    entrant.device = chosen.device;
    race_enter(self, &entrant);
}

static bool takes_part(const char *name, const char *sides)
{
    return listed(sides, name) && listed(chosen.sides, name);
}

/* A race of those of the chosen sides that are in `sides`. */
static race line_up(row_set set, const char *sides)
{
    race self = {.set = set};
    const side *entrant;
    for (size_t i = 0; (entrant = side_at(i)); i++)
        if (takes_part(entrant->name, sides))
            enter(&self, *entrant);
    return self;
}

/* Not every program of the corpus is for Intel's GPU. */
static bool is_refused_by_intel(const race *self, size_t index)
{
    const lane *intel = race_lane(self, "ocloc");
    intel = intel ? intel : race_lane(self, "opencl-clang-14");
    return intel && !intel->samples[index].built;
}

static void note_failures(const race *self, const char *sides)
{
    ocfe_failed |= takes_part("ocfe", sides) && !race_lane(self, "ocfe");
    for (size_t i = 0; i < self->lane_count; i++) {
        const lane *own = self->lanes[i];
        for (size_t index = 0; !own->side.peer && index < rows_count(&self->set); index++) {
            if (!own->samples[index].built && !is_refused_by_intel(self, index)) {
                fprintf(stderr, "ocfe-bench: %s failed on %s (%s)\n", own->side.name,
                        rows_at(&self->set, index)->path, self->set.name);
                ocfe_failed = true;
            }
        }
    }
}

static race run(row_set set, const char *sides, unsigned threads)
{
    race self = line_up(set, sides);
    race_run(&self, threads);
    note_failures(&self, sides);
    return self;
}

static race run_and_report(row_set set, const char *sides)
{
    const race self = run(set, sides, 1);
    report_race(&self);
    if (chosen.per_row)
        report_rows(&self);
    return self;
}

static row_set corpus_set(const char *name, size_t most_rows)
{
    const size_t limit = rows_or(strcmp(name, "hashcat-data") == 0 ? 6 : most_rows);
    return rows_from_corpus(chosen.corpus, name, limit);
}

static void race_corpus(race *races, const char *sides, size_t most_rows)
{
    char names[] = SETS;
    char **sets = split(names, ",");
    for (size_t i = 0; i < CORPUS_SETS; i++) {
        if (listed(chosen.sets, sets[i]))
            races[i] = run_and_report(corpus_set(sets[i], most_rows), sides);
    }
    free(sets);
}

/* Inside Intel's GPU compiler: the front end alone, then the whole of it, which takes far longer.
 */
static void race_in_intel_stack(void)
{
    race races[CORPUS_SETS];
    race_corpus(races, INTEL_FRONT_ENDS, SIZE_MAX);
    race_corpus(races, INTEL_COMPILERS, 8);
}

static row_set with_debug_information(row_set set)
{
    set.name = text_of("%s, with -g", set.name);
    corpus_row *rows = BUFFER_ITEMS(&set.rows, corpus_row);
    for (size_t i = 0; i < rows_count(&set); i++)
        rows[i].options = text_of("%s -g", rows[i].options);
    return set;
}

/* Both sides write OpenCL.DebugInfo.100, with types and variables. */
static void race_with_debug_information(void)
{
    char names[] = SETS;
    char **sets = split(names, ",");
    for (char **set = sets; *set; set++)
        if (listed(chosen.sets, *set))
            run_and_report(with_debug_information(corpus_set(*set, SIZE_MAX)), OCFE_AND_DIRECT);
    free(sets);
    run_and_report(with_debug_information(rows_generate(SHAPE_SMALL, 1, rows_or(64))),
                   OCFE_AND_DIRECT);
}

/* A row on which "direct" ends its process would take the other thread's row with it, so those
 * are found first and left out. */
static race race_threads(void)
{
    static const char *const sets[] = {"piglit", "darktable", "pocl-tests"};
    row_set safe = {.name = "two threads"};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const row_set set = rows_from_corpus(chosen.corpus, sets[i], rows_or(SIZE_MAX));
        const race trial = run(set, "direct", 1);
        for (size_t index = 0; trial.lane_count && index < rows_count(&set); index++)
            if (trial.lanes[0]->samples[index].built)
                BUFFER_PUSH(&safe.rows, corpus_row, *rows_at(&set, index));
    }
    return run(safe, "ocfe,direct", 2);
}

static void race_scaling(race (*pairs)[2])
{
    static const struct {
        shape kind;
        unsigned size;
    } shapes[SCALING_SHAPES] = {
        {SHAPE_KERNELS, 200}, {SHAPE_STATEMENTS, 1000}, {SHAPE_INCLUDES, 200}, {SHAPE_TABLE, 5000}};
    for (size_t i = 0; i < SCALING_SHAPES; i++) {
        race *pair = pairs[i];
        pair[0] = line_up(rows_generate(shapes[i].kind, shapes[i].size, rows_or(20)), "ocfe");
        pair[1] = line_up(rows_generate(shapes[i].kind, shapes[i].size * 10, rows_or(20)), "ocfe");
        race_run_pair(&pair[0], &pair[1]);
        note_failures(&pair[0], "ocfe");
        note_failures(&pair[1], "ocfe");
    }
}

static void time_features(const side *interface)
{
    race races[] = {
        {.set = rows_generate(SHAPE_SMALL, 1, rows_or(16))},
        {.set = rows_generate(SHAPE_MASKS, 1, rows_or(16))},
        {.set = rows_generate(SHAPE_COMPLEX, 1, rows_or(16))},
        {.set = rows_from_corpus(chosen.corpus, "darktable", rows_or(12))},
        {.set = rows_from_corpus(chosen.corpus, "hashcat-data", 1)},
    };
    for (size_t i = 0; i < COUNT_OF(races); i++) {
        side entrant = *interface;
        for (size_t index = 0; (entrant.feature = feature_at(index)); index++) {
            entrant.name = entrant.feature->name;
            if (listed(entrant.features, entrant.name) &&
                (entrant.feature->step != STEP_COMMAND || entrant.methods == &cli_methods))
                enter(&races[i], entrant);
        }
        race_run(&races[i], 1);
    }
    printf("\n### Features through %s\n\n", interface->name);
    report_features(races, COUNT_OF(races));
}

int main(int count, char **arguments)
{
    static results all;
    read_options(count, arguments);
    report_machine();
    if (listed(chosen.parts, "corpus"))
        race_corpus(all.corpus, sides_or("ocfe,ocfe-in-process,cli," PEERS), SIZE_MAX);
    if (listed(chosen.parts, "small"))
        all.small =
            run_and_report(rows_generate(SHAPE_SMALL, 1, rows_or(64)),
                           sides_or("ocfe,ocfe-in-process,ocfe-cached,cli,cli-cached," PEERS));
    if (listed(chosen.parts, "threads"))
        all.threaded = race_threads();
    if (listed(chosen.parts, "scaling"))
        race_scaling(all.scaling);
    if (listed(chosen.parts, "corpus") || listed(chosen.parts, "small") ||
        listed(chosen.parts, "threads") || listed(chosen.parts, "scaling"))
        report_summary(&all);
    if (listed(chosen.parts, "intel"))
        race_in_intel_stack();
    if (listed(chosen.parts, "debug"))
        race_with_debug_information();
    if (listed(chosen.parts, "cxx")) {
        run_and_report(rows_generate(SHAPE_CXX_SMALL, 1, rows_or(64)), OCFE_AND_DIRECT);
        run_and_report(rows_generate(SHAPE_CXX_TEMPLATES, 3, rows_or(32)), OCFE_AND_DIRECT);
    }
    const side *interface;
    for (size_t i = 0; listed(chosen.parts, "features") && (interface = side_at(i)); i++)
        if (interface->feature && listed(sides_or("ocfe,cli,layer,driver"), interface->name))
            time_features(interface);
    if (chosen.plot)
        report_plot(&all, chosen.plot);
    return ocfe_failed;
}
