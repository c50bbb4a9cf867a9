#include "ctl/common/ctl.h"

#include "ctl/common/print.h"

int ctl_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("directorctl: ", stderr);
    print_vline(stderr, format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int ctl_misuse(const struct ctl *ctl, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("directorctl: ", stderr);
    print_vline(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "For usage, see: directorctl %s%s--help\n",
            ctl->command ? ctl->command->name : "", ctl->command ? " " : "");
    return EXIT_USAGE;
}

int flag_index(const struct flag *flags, const char *name, size_t length)
{
    for (int i = 0; flags && flags[i].name; i++)
        if (strlen(flags[i].name) == length && strncmp(flags[i].name, name, length) == 0)
            return i;
    return -1;
}

const char *ctl_flag(const struct ctl *ctl, const char *name)
{
    int index = flag_index(ctl->command->flags, name, strlen(name));
    return index < 0 ? NULL : ctl->values[index];
}

const char *ctl_flag_or(const struct ctl *ctl, const char *name, const char *standard)
{
    return ctl_flag(ctl, name) ? ctl_flag(ctl, name) : standard;
}

bool ctl_number(const struct ctl *ctl, const char *name, double least, double most, double *number)
{
    const char *text = ctl_flag(ctl, name);
    if (!text)
        return true;
    char *end;
    *number = strtod(text, &end);
    if (end > text && !*end && *number >= least && *number <= most)
        return true;
    ctl_misuse(ctl, "--%s takes a number from %.15g to %.15g, not \"%s\"", name, least, most, text);
    return false;
}

bool ctl_integer(const struct ctl *ctl, const char *name, int least, int most, int *integer)
{
    double number = *integer;
    if (!ctl_number(ctl, name, least, most, &number))
        return false;
    *integer = (int)number;
    return *integer == number || !ctl_misuse(ctl, "--%s takes a whole number", name);
}
