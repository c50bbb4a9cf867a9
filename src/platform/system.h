/* This process, and the machine that it runs on. */
#ifndef PLATFORM_SYSTEM_H
#define PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* The first call of a program. After it, streams carry bytes as they are, and sockets work. */
void system_prepare(void);

long system_process_id(void);
size_t system_cores(void);
double system_cpu_s(void);
/* 0 if it is not known. */
double system_resident_bytes(void);

/* The most files and sockets that may be open. */
size_t system_file_limit(void);
void system_raise_file_limit(void);

/* A word that is never the same after the machine has restarted. False if there is none. */
bool system_boot_id(char *id, size_t size);

/* Sends lines as sd_notify(3) describes them, if a service manager started the process. */
void system_notify(const char *lines);

#endif
