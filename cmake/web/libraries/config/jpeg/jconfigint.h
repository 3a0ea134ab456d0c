/* libjpeg's private settings. */
#define BUILD "web"
#define FALLTHROUGH
#define HAVE_BUILTIN_CTZL 1
#define INLINE inline
#define PACKAGE_NAME "libjpeg-turbo"
#define SIZEOF_SIZE_T 8
#define THREAD_LOCAL
#define VERSION "2.1.5"
