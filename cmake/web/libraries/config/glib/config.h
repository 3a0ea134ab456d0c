/* The few settings that GLib's files for strings and Unicode read. */
#define GETTEXT_PACKAGE "glib20"
#define HAVE_STPCPY 1
#define HAVE_STRERROR_R 1
#define HAVE_STRSIGNAL 1
#define SIZEOF_CHAR 1
#define SIZEOF_INT 4
#define SIZEOF_LONG 8
#define SIZEOF_SIZE_T 8
#define SIZEOF_VOID_P 8
#define _GLIB_EXTERN extern
