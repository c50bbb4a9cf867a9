#include "platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <winsock2.h>

#include <psapi.h>

#include "director/base/text.h"

static const double TICKS_PER_S = 1e7;

/* A volatile key is never written to the disk, so it ends with the user's session at the latest. */
static const char BOOT_KEY[] = "Software\\directord-boot";

static UINT code_page_before;

static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(code_page_before);
}

static void take_control_codes(DWORD stream)
{
    DWORD mode;
    if (GetConsoleMode(GetStdHandle(stream), &mode))
        SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Paths and arguments are UTF-8 already, by programs.manifest. */
void system_prepare(void)
{
    _fmode = _O_BINARY;
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    take_control_codes(STD_OUTPUT_HANDLE);
    take_control_codes(STD_ERROR_HANDLE);
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

long system_process_id(void)
{
    return (long)GetCurrentProcessId();
}

size_t system_cores(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static double seconds_of(FILETIME span)
{
    return (double)((uint64_t)span.dwHighDateTime << 32 | span.dwLowDateTime) / TICKS_PER_S;
}

double system_cpu_s(void)
{
    FILETIME kernel = {0};
    FILETIME user = {0};
    GetProcessTimes(GetCurrentProcess(), &(FILETIME){0}, &(FILETIME){0}, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

double system_resident_bytes(void)
{
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return (double)memory.WorkingSetSize;
}

/* A process may have 16 million handles. */
size_t system_file_limit(void)
{
    return SIZE_MAX;
}

void system_raise_file_limit(void)
{
}

/* Windows has no boot id, so the first daemon to ask makes one up. */
bool system_boot_id(char *id, size_t size)
{
    HKEY key;
    if (RegCreateKeyExA(HKEY_CURRENT_USER, BOOT_KEY, 0, NULL, REG_OPTION_VOLATILE,
                        KEY_QUERY_VALUE | KEY_SET_VALUE, NULL, &key, NULL) != ERROR_SUCCESS)
        return false;
    bool is_known = RegGetValueA(key, NULL, "id", RRF_RT_REG_SZ, NULL, id, &(DWORD){(DWORD)size}) ==
                    ERROR_SUCCESS;
    if (!is_known) {
        FILETIME now;
        LARGE_INTEGER uptime;
        GetSystemTimeAsFileTime(&now);
        QueryPerformanceCounter(&uptime);
        text_format(id, size, "%lx%08lx-%llx", now.dwHighDateTime, now.dwLowDateTime,
                    (unsigned long long)uptime.QuadPart);
        is_known = RegSetValueExA(key, "id", 0, REG_SZ, (const BYTE *)id, (DWORD)strlen(id) + 1) ==
                   ERROR_SUCCESS;
    }
    RegCloseKey(key);
    return is_known;
}

/* The daemon is not a Windows service, so nothing waits to be told. */
void system_notify(const char *lines)
{
    (void)lines;
}
