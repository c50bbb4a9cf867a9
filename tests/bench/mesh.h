/* What a large navigation mesh costs the daemon. */
#ifndef TESTS_BENCH_MESH_H
#define TESTS_BENCH_MESH_H

void bench_mesh(void);

#endif
