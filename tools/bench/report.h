/* Prints races as Markdown, and draws them. */
#ifndef OCFE_BENCH_REPORT_H
#define OCFE_BENCH_REPORT_H

#include "race.h"

enum {
    CORPUS_SETS = 7,
    SCALING_SHAPES = 4
};

/* What a run measured. A race that was left out has no lanes. */
typedef struct results {
    race corpus[CORPUS_SETS];
    race small;
    race threaded;
    race scaling[SCALING_SHAPES][2]; /* at one size, and at ten times that */
} results;

void report_machine(void);

/* Each side's figures, and their ratios to those of the first side. */
void report_race(const race *self);
void report_rows(const race *self);

/* One line a feature, one column a race. Lanes are named for their feature. */
void report_features(const race *races, size_t count);

/* The headline ratios, as far as `all` measures them. */
void report_summary(const results *all);

void report_plot(const results *all, const char *path);

/* Prints " | " and `value` with about three digits, then `unit`; or a dash if it is not finite. */
void report_cell(double value, const char *unit);

#endif
