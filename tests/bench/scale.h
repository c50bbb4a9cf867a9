#ifndef TESTS_BENCH_SCALE_H
#define TESTS_BENCH_SCALE_H

void bench_scale(void);
void bench_large(void);
void bench_week(void);

#endif
