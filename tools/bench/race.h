/* A race: several sides compile the same rows, each row once, taking turns. */
#ifndef OCFE_BENCH_RACE_H
#define OCFE_BENCH_RACE_H

#include "side.h"

typedef enum metric {
    METRIC_WALL, /* seconds */
    METRIC_CPU,  /* seconds, of the host and its workers together */
    METRIC_OUTPUT_BYTES,
    METRIC_COUNT
} metric;

typedef struct sample {
    bool built;
    double values[METRIC_COUNT];
} sample;

/* One side's results. */
typedef struct lane {
    side side;
    double elapsed; /* over all its turns */
    double peak_bytes;
    sample samples[]; /* one a row */
} lane;

/* Races last until the benchmark ends. */
typedef struct race {
    row_set set;
    lane *lanes[32];
    size_t lane_count;
} race;

void race_enter(race *self, const side *entrant);

/* A side that is not installed loses its lane. */
void race_run(race *self, unsigned threads);
/* Two races of as many rows, whose lanes all take turns with each other. */
void race_run_pair(race *first, race *second);

/* NULL if that side did not run. */
const lane *race_lane(const race *self, const char *name);

size_t race_built(const race *self, const lane *of);

/* Over the rows that both lanes built; NaN if there are none, or if a lane is NULL. */
double race_geometric_mean(const race *self, const lane *of, const lane *other, metric which);
double race_total(const race *self, const lane *of, const lane *other, metric which);

/* The geometric mean of `of` over that of `base`. */
double race_ratio(const race *self, const lane *of, const lane *base, metric which);

#endif
