/* How simulated players of each skill would live a story, in little enough time to draw by. */
#ifndef SIM_PREVIEW_H
#define SIM_PREVIEW_H

#include "config/problems.h"

/*
 * `effective` is a config's, and `story` has every key. Neither is changed, so this may run beside
 * the loop. The reply is that of director-protocol(7); NULL adds an error to `problems`.
 */
json_t *preview_story(const json_t *effective, const json_t *story, struct problems *problems);

#endif
