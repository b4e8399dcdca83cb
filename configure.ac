AC_PREREQ([2.69])
AC_INIT([fourline], [1.0.0])
AC_CONFIG_SRCDIR([src/lib/rules/board.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT
AC_CHECK_TOOL([OBJCOPY], [objcopy])

dnl The library builds anywhere, the command on Linux and Windows, and the server on Linux.
AS_CASE([$host_os], [linux*], [for_linux=yes], [mingw*], [for_windows=yes], [darwin*], [for_macos=yes])
AM_CONDITIONAL([FOR_WINDOWS], [test "$for_windows" = yes])
AM_CONDITIONAL([FOR_MACOS], [test "$for_macos" = yes])
AM_CONDITIONAL([BUILD_COMMAND], [test "$for_linux" = yes || test "$for_windows" = yes])
AM_COND_IF([BUILD_COMMAND], [], [AC_MSG_NOTICE([on $host_os, only the library is built])])

dnl help2man runs the programs, so it is of no use when they are built for another system.
AC_CHECK_PROG([HELP2MAN], [help2man], [help2man])
AM_CONDITIONAL([BUILD_MANUALS], [test -n "$HELP2MAN" && test "$cross_compiling" = no])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([install pkg-config, and run autoreconf again])])
PKG_PROG_PKG_CONFIG

dnl It is included as a system header, so that our warnings do not apply to it.
AC_ARG_WITH([cjson-source],
  [AS_HELP_STRING([--with-cjson-source=DIR],
                  [compile DIR/cJSON.c in, where the system has no cJSON for the target])],
  [], [with_cjson_source=no])
AS_IF([test "$with_cjson_source" != no], [
  AS_IF([test ! -f "$with_cjson_source/cJSON.c"],
        [AC_MSG_ERROR([there is no cJSON.c in $with_cjson_source. build-aux/fetch-cjson can fetch it.])])
  AC_SUBST([CJSON_SOURCE], [$with_cjson_source])
  CJSON_CFLAGS='-isystem "$(CJSON_SOURCE)" -DCJSON_HIDE_SYMBOLS'
  CJSON_LIBS=
], [
  PKG_CHECK_MODULES([CJSON], [libcjson >= 1.7.13], [],
                    [AC_MSG_ERROR([fourline needs cJSON 1.7.13 or later.
$CJSON_PKG_ERRORS])])
])
AM_CONDITIONAL([BUILD_CJSON], [test "$with_cjson_source" != no])

dnl Without these the command still builds, and `fourline mark` says that it has no sandbox.
AS_IF([test "$for_windows" != yes], [
  have_sandbox=yes
  AC_CHECK_HEADERS([seccomp.h linux/landlock.h], [], [have_sandbox=no])
  AC_CHECK_LIB([seccomp], [seccomp_notify_fd], [:], [have_sandbox=no])
  AS_IF([test "$have_sandbox" = yes],
        [AC_DEFINE([HAVE_SANDBOX], [1], [Define to run students' programs in a sandbox.])
         AC_SUBST([SECCOMP_LIBS], [-lseccomp])],
        [AC_MSG_WARN([libseccomp 2.5 or linux/landlock.h is missing, so there will be no sandbox])])
])

AC_ARG_ENABLE([server],
  [AS_HELP_STRING([--disable-server], [build only the library and the command])],
  [], [enable_server=${for_linux:-no}])
AM_CONDITIONAL([BUILD_SERVER], [test "$enable_server" != no])
AS_IF([test "$enable_server" != no], [
  AS_IF([test "$for_linux" != yes], [AC_MSG_ERROR([the server needs Linux])])
  dnl Before 0.9.75 it hides malformed headers from the checks in src/server.
  PKG_CHECK_MODULES([MHD], [libmicrohttpd >= 0.9.75], [],
                    [AC_MSG_ERROR([the server needs libmicrohttpd 0.9.75 or later.
$MHD_PKG_ERRORS
To build without it, configure with --disable-server.])])
  PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([reference],
  [AS_HELP_STRING([--enable-reference],
                  [build the API's reference into the server, at /docs; needs Node, npm and the network])])
AM_CONDITIONAL([EMBED_REFERENCE], [test "$enable_reference" = yes])

dnl FOURLINE_TRY_FLAG(VARIABLE, FLAG) adds the flag if a program builds with it and no warning.
AC_DEFUN([FOURLINE_TRY_FLAG], [
  AC_MSG_CHECKING([whether $CC takes $2])
  saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $2"
  AC_LINK_IFELSE([AC_LANG_SOURCE([[#include <string.h>
                                   int main(void) { return 0; }]])],
                 [AC_MSG_RESULT([yes]); $1="$$1 $2"], [AC_MSG_RESULT([no])])
  CFLAGS=$saved_cflags
])

for flag in -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla; do
  FOURLINE_TRY_FLAG([WARNING_CFLAGS], [$flag])
done
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_ARG_ENABLE([hardening],
  [AS_HELP_STRING([--disable-hardening], [leave hardening flags out, as sanitizers prefer])])
AS_IF([test "$enable_hardening" != no], [
  FOURLINE_TRY_FLAG([HARDENING_CFLAGS], [-D_FORTIFY_SOURCE=2])
  FOURLINE_TRY_FLAG([HARDENING_CFLAGS], [-fstack-protector-strong])
])
dnl MinGW accepts these too, but then crashes on a large frame, or links a program that cannot start.
AS_IF([test "$enable_hardening" != no && test "$for_windows" != yes], [
  dnl With every name bound at the start, a call through the PLT would be a jump for nothing.
  for flag in -fstack-clash-protection -fcf-protection -fPIE -fno-plt; do
    FOURLINE_TRY_FLAG([HARDENING_CFLAGS], [$flag])
  done
  for flag in -pie -Wl,-z,relro -Wl,-z,now -Wl,-z,noexecstack; do
    FOURLINE_TRY_FLAG([HARDENING_LDFLAGS], [$flag])
  done
])
AC_SUBST([HARDENING_CFLAGS])
AC_SUBST([HARDENING_LDFLAGS])

AC_CONFIG_FILES([Makefile fourline.pc:src/fourline.pc.in])
AC_OUTPUT
