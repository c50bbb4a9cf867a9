/* Output. Whatever a game or a config wrote reaches the terminal as text, never as control codes.
 */
#ifndef CTL_COMMON_PRINT_H
#define CTL_COMMON_PRINT_H

#include "ctl/common/ctl.h"

enum { BAR_SIZE = 128 };

/* Each adds the newline. */
void print_line(const char *format, ...) PRINTF_LIKE(1, 2);
void print_vline(FILE *out, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void print_json(const json_t *json);

/* Prints JSON if the user asked for that, and otherwise calls `show`. Takes the JSON, or NULL. */
int print_answer(const struct ctl *ctl, json_t *json,
                 void (*show)(const struct ctl *, const json_t *));

/* A config's errors or warnings, and a world's warnings, as the daemon lists them. */
void print_problems(FILE *out, const json_t *problems, const char *label);
void print_warnings(const json_t *world);

/* One such error, as "file:line: key: what is wrong". */
void format_problem(char *text, size_t size, const json_t *problem);
/* A meter from 0 to 1 as a bar of this many cells, in ASCII. */
void format_bar(char bar[BAR_SIZE], double value, int cells);
/* Game time as 1:02:03 or 2:03. */
void format_time(char text[WORD_SIZE], double time_s);

/* Whether standard output is a terminal that can be redrawn. */
bool output_is_live(void);
/* A player's levels, as "kings 2, police 0"; "" unless there are several tracks. */
void format_tracks(char text[MESSAGE_SIZE], const json_t *player);

#endif
