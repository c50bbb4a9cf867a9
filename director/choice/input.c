#include "director/choice/input.h"

#define INPUT_WORD(id, word, scale, needs_name) #word,
const char *const input_words[] = {INPUTS(INPUT_WORD) NULL};

#define INPUT_TRAITS(id, word, scale, needs_name) {scale, needs_name},
static const struct {
    enum input_scale scale;
    bool needs_name;
} traits[] = {INPUTS(INPUT_TRAITS)};

bool input_needs_name(enum input input)
{
    return traits[input].needs_name;
}

bool input_takes_name(enum input input)
{
    return input_needs_name(input) || input == INPUT_NOTORIETY || input == INPUT_RUNS ||
           input == INPUT_SINCE_RUN || input == INPUT_DISTANCE || input == INPUT_TOWARD_OBJECTIVE ||
           input == INPUT_OWNER;
}

bool input_takes_equals(enum input input)
{
    return input == INPUT_VALUE || input == INPUT_OUTCOME || input == INPUT_OWNER;
}

enum input_scale input_scale(enum input input)
{
    return traits[input].scale;
}

bool input_reads_group(enum input input)
{
    return input >= INPUT_PLAYERS && input <= INPUT_WINS;
}
