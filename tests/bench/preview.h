/* The story editor's preview: its cost with each preset, and what it does to a running game. */
#ifndef TESTS_BENCH_PREVIEW_H
#define TESTS_BENCH_PREVIEW_H

void bench_preview(void);

#endif
