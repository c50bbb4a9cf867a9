AC_PREREQ([2.69])
AC_INIT([encounter-director], [0.2.0])
AC_CONFIG_SRCDIR([director/world.c])
AC_CONFIG_AUX_DIR([.aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_TOOL([NM], [nm], [nm])
AC_SEARCH_LIBS([exp], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])

# config/packaging/windows/zip.sh shows how to build for Windows.
AM_CONDITIONAL([WINDOWS], [test "$EXEEXT" = .exe])
AM_COND_IF([WINDOWS], [AC_CHECK_TOOL([WINDRES], [windres])])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([pkg-config's macros are missing; install pkg-config])])
# src/daemon/http/evhttp_gaps.c relies on how libevent 2.1 behaves.
PKG_CHECK_MODULES([DEPS],
                  [libevent >= 2.1.8 libevent < 2.2 jansson >= 2.13 libcurl >= 7.68 libzstd >= 1.4])
PKG_CHECK_MODULES([CMOCKA], [cmocka >= 1.1], [have_cmocka=yes],
                  [AC_MSG_WARN([cmocka is missing, so "make check" will refuse to run])])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

# libdirector holds a private copy of jansson; see src/embed/local.mk.
AC_CHECK_TOOL([OBJCOPY], [objcopy])
PKG_CHECK_MODULES([LIBRARY_DEPS], [libzstd])
AC_ARG_VAR([JANSSON_ARCHIVE], [the path of libjansson.a, which libdirector needs])
: "${JANSSON_ARCHIVE:=$($PKG_CONFIG --variable=libdir jansson)/libjansson.a}"
AC_ARG_ENABLE([library], [AS_HELP_STRING([--disable-library], [do not build libdirector])], [],
              [test "$EXEEXT" != .exe || enable_library=no])
AS_IF([test "$enable_library" != no && ! { test -n "$OBJCOPY" && test -f "$JANSSON_ARCHIVE"; }],
      [AS_IF([test "$enable_library" = yes],
             [AC_MSG_ERROR([libdirector needs objcopy and $JANSSON_ARCHIVE])])
       AC_MSG_WARN([libdirector is left out, because it needs objcopy and $JANSSON_ARCHIVE])
       enable_library=no])
AM_CONDITIONAL([LIBRARY], [test "$enable_library" != no])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR_CFLAGS=-Werror])
AC_SUBST([WERROR_CFLAGS])

AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
      [SANITIZER_CFLAGS="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"])
AC_SUBST([SANITIZER_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
