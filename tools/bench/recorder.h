/* The files that the recorder writes. */
#ifndef OCFE_BENCH_RECORDER_H
#define OCFE_BENCH_RECORDER_H

#define RECORDED_PRELUDE "CTHeader.h" /* as the driver's options name it */
#define RECORDED_OPTIONS "driver-options.txt"

#endif
