/*
 * Stands before the system's header of this name, through which libevent and libcurl bring in all
 * of windows.h. It keeps out the macros that have the names of ours.
 */
#pragma push_macro("OPTIONAL")
#undef OPTIONAL
#include_next <winsock2.h>
#include <ws2tcpip.h>
#pragma pop_macro("OPTIONAL")

#undef STATUS_TIMEOUT
#undef near
#undef far
#undef FAR
#define FAR
