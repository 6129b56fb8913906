/* What this process and the processes that it started have used, together. The process must be a
 * child subreaper, so that detached workers stay its children. */
#ifndef OCFE_BENCH_USAGE_H
#define OCFE_BENCH_USAGE_H

double usage_cpu_seconds(void);
double usage_peak_bytes(void);

/* Waits until the children are idle, so that work done after a reply is counted as well. */
void usage_settle(void);

#endif
