/* The benchmark of many worlds that each send ten frames a second. */
#ifndef TESTS_BENCH_WORLDS_H
#define TESTS_BENCH_WORLDS_H

void bench_worlds(void);

#endif
