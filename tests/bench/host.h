/* What one world, or many stored ones, can cost the others. */
#ifndef TESTS_BENCH_HOST_H
#define TESTS_BENCH_HOST_H

void bench_host(void);

#endif
