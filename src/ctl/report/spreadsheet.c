#include "ctl/report/spreadsheet.h"

#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NUMBER_SIGNS DIGITS " .,:/-+()$%'"

enum { SHORTEST_ABBREVIATION = 3 };

/* Each list is in English, German, French and Spanish, with a space before each word. */
static const char TRUTHS[] = " true false wahr falsch vrai faux verdadero falso";
static const char CALENDAR[] =
    " january february march april may june july august september october november december"
    " monday tuesday wednesday thursday friday saturday sunday"
    " januar märz mrz mai juni juli oktober dezember"
    " janvier février mars avril juin juillet août septembre octobre novembre décembre"
    " enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre";
/* Exponents, the halves of a day, and currencies. */
static const char UNITS[] = " e a p am pm € £ ¥";

/* Whether a word of the list is these letters, or with `may_be_cut`, begins with them. */
static bool is_among(const char *list, const char *letters, size_t length, bool may_be_cut)
{
    for (const char *word = list; (word = strchr(word, ' ')) && *++word;)
        if (strncasecmp(word, letters, length) == 0 && (may_be_cut || strcspn(word, " ") == length))
            return true;
    return false;
}

static bool is_number_or_date(const char *text)
{
    const char *at = text;
    while (*(at += strspn(at, NUMBER_SIGNS))) {
        size_t length = strcspn(at, NUMBER_SIGNS);
        /* An id such as p1 or e3 is safe, since a letter that begins a text is no unit. */
        bool is_unit = is_among(UNITS, at, length, false) && (at > text || (*at & 0x80));
        if (!is_unit && (length < SHORTEST_ABBREVIATION || !is_among(CALENDAR, at, length, true)))
            return false;
        at += length;
    }
    return strpbrk(text, DIGITS);
}

bool spreadsheet_would_convert(const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        length--;
    return length && (strchr("=+-@#'", text[0]) || is_number_or_date(text) ||
                      is_among(TRUTHS, text, length, false));
}
