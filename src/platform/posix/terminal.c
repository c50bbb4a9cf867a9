#include "platform/terminal.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "director/base/text.h"

bool terminal_shows(FILE *stream)
{
    return isatty(fileno(stream));
}

struct terminal_size terminal_size(void)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (struct terminal_size){size.ws_col, size.ws_row};
}

/* Only the character set is asked for; numbers keep their point. */
bool terminal_use_unicode(void)
{
    bool is_utf8 = setlocale(LC_CTYPE, "") && text_equal(nl_langinfo(CODESET), "UTF-8");
    if (!is_utf8)
        setlocale(LC_CTYPE, "C");
    return is_utf8;
}

int terminal_width_of(const char *character, size_t length)
{
    wchar_t wide = 0;
    return mbtowc(&wide, character, length) > 0 ? wcwidth(wide) : -1;
}
