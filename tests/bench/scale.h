#ifndef TESTS_BENCH_SCALE_H
#define TESTS_BENCH_SCALE_H

void bench_scale(void);

#endif
