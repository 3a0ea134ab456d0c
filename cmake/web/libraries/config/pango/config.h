/* Thai has no spaces, so its lines are broken by a dictionary. */
#define HAVE_LIBTHAI 1
#define HAVE_TH_BRK_FIND_BREAKS 1
