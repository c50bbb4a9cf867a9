/* Windows' own errors, as the errno that the rest of the source reads. */
#ifndef PLATFORM_WINDOWS_ERRORS_H
#define PLATFORM_WINDOWS_ERRORS_H

#include <stdbool.h>

/* Passes on what a call of Windows returned, and sets errno if that is failure. */
bool with_errno(int succeeded);

#endif
