#include "platform/c_locale.h"

#include <locale.h>

bool c_locale_run(void (*work)(void *context), void *context)
{
#ifdef _WIN32
    /* The library links MinGW's own printf and strtod, which ask its stand-in for localeconv. */
    work(context);
#else
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale)
        return false;
    locale_t before = uselocale(c_locale);
    work(context);
    uselocale(before);
    freelocale(c_locale);
#endif
    return true;
}
