/* Draws the corpus races as SVG: one bar a side, as long as its time relative to the first side. */
#include "report.h"
#include "util.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 720,
    LINE = 18,
    BARS_LEFT = 150,
    LONGEST_BAR = 420
};

static void draw_race(FILE *out, const race *self, size_t top)
{
    const lane *base = self->lanes[0];
    double slowest = 0;
    for (size_t i = 0; i < self->lane_count; i++)
        slowest = fmax(slowest, race_ratio(self, self->lanes[i], base, METRIC_WALL));

    fprintf(out, "<text x='12' y='%zu' font-weight='bold'>%s, %zu rows</text>\n", top,
            self->set.name, rows_count(&self->set));
    for (size_t i = 0; i < self->lane_count; i++) {
        const lane *own = self->lanes[i];
        const size_t y = top + (i + 1) * LINE;
        const double ratio = race_ratio(self, own, base, METRIC_WALL);
        fprintf(out, "<text x='%d' y='%zu' text-anchor='end'>%s</text>\n", BARS_LEFT - 8, y,
                own->side.name);
        if (isnan(ratio)) {
            fprintf(out, "<text x='%d' y='%zu'>built no row</text>\n", BARS_LEFT, y);
            continue;
        }
        const double length = LONGEST_BAR * ratio / slowest;
        const double time = 1e3 * race_geometric_mean(self, own, own, METRIC_WALL);
        fprintf(out, "<rect x='%d' y='%zu' width='%.1f' height='13' fill='%s'/>\n", BARS_LEFT,
                y - 11, length, own->side.peer ? "#a8b0b8" : "#0b6bcb");
        fprintf(out, "<text x='%.1f' y='%zu'>%.1fx (%.*f ms)</text>\n", BARS_LEFT + length + 6, y,
                ratio, time < 10 ? 2 : 0, time);
    }
}

static size_t height_of(const race *self)
{
    return self->lane_count ? (self->lane_count + 2) * LINE : 0;
}

void report_plot(const results *all, const char *path)
{
    FILE *out = fopen(path, "we");
    if (!out)
        die("cannot create %s", path);
    size_t top = 3 * LINE, height = 2 * LINE;
    for (size_t i = 0; i < CORPUS_SETS; i++)
        height += height_of(&all->corpus[i]);
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' "
            "font-family='sans-serif' font-size='12'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n"
            "<text x='12' y='22' font-size='15'>Time to build a program, uncached "
            "(geometric mean; shorter is better)</text>\n",
            WIDTH, height);
    for (size_t i = 0; i < CORPUS_SETS; i++) {
        if (all->corpus[i].lane_count)
            draw_race(out, &all->corpus[i], top);
        top += height_of(&all->corpus[i]);
    }
    fputs("</svg>\n", out);
    if (fclose(out) != 0)
        die("cannot write %s", path);
}
