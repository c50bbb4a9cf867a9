/* Has the compiler check a function's format against its arguments; 0 stands for a va_list. */
#ifndef DIRECTOR_BASE_FORMAT_H
#define DIRECTOR_BASE_FORMAT_H

/* To GCC, plain `printf` means the system's own, and that of Windows knows no %zu. */
#ifdef __clang__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif

#endif
