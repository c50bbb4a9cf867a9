/* Why something was not done. */
#ifndef DIRECTOR_BASE_REFUSAL_H
#define DIRECTOR_BASE_REFUSAL_H

/* `key` is a config key, and `reason` is one word for programs. A NULL reason means "not refused".
 */
struct refusal {
    const char *reason, *key, *message;
};

#endif
