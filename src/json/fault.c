#include "json/fault.h"

bool fault_set(struct fault *fault, int status, const char *code, const char *path,
               const char *format, ...)
{
    if (fault->status)
        return false;
    fault->status = status;
    fault->code = code;
    TEXT_SET(fault->path, path);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    return false;
}
