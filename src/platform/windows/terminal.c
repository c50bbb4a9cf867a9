#include "platform/terminal.h"

#include <io.h>
#include <windows.h>

/* From here on come the scripts and symbols that may take two columns. */
enum { FIRST_WIDE = 0x1100, FIRST_PUNCTUATION = 0x2010, LAST_BLOCK = 0x259f };

/* _isatty would say so of NUL too. */
bool terminal_shows(FILE *stream)
{
    return GetConsoleMode(LongToHandle((long)_get_osfhandle(_fileno(stream))), &(DWORD){0});
}

struct terminal_size terminal_size(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen))
        return (struct terminal_size){0};
    return (struct terminal_size){screen.srWindow.Right - screen.srWindow.Left + 1,
                                  screen.srWindow.Bottom - screen.srWindow.Top + 1};
}

bool terminal_use_unicode(void)
{
    return GetConsoleOutputCP() == CP_UTF8;
}

/* Windows cannot be asked. A guess that is too wide shifts a column, but never wraps a line. */
int terminal_width_of(const char *character, size_t length)
{
    wchar_t wide[2];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, character, (int)length, wide, 2))
        return -1;
    return wide[0] < FIRST_WIDE || (wide[0] >= FIRST_PUNCTUATION && wide[0] <= LAST_BLOCK) ? 1 : 2;
}
