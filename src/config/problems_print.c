/* This stands apart so that the library, which prints nothing, is linked without it. */
#include "config/problems.h"

void problems_print(const struct problems *problems, FILE *out)
{
    FOR_EACH (const struct problem, problem, &problems->list) {
        char line[2 * sizeof *problem];
        problem_describe(problem, line, sizeof line);
        fprintf(out, "%s\n", line);
    }
    if (problems->errors > PROBLEMS_MAX)
        fprintf(out, "and %zu more errors\n", problems->errors - PROBLEMS_MAX);
}
