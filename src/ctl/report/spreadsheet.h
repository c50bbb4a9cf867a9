/* What spreadsheets make of the text in a CSV file. */
#ifndef CTL_REPORT_SPREADSHEET_H
#define CTL_REPORT_SPREADSHEET_H

#include <stdbool.h>

/* A formula, or a number, date or truth value that would be rewritten, as 007 to 7. */
bool spreadsheet_would_convert(const char *text);

#endif
