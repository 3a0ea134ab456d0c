/* GLib's memory, locks and log, for one thread. Its own would bring in its threads, main loop and iconv. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

/* GLib's callers never test for null. */
static gpointer checked(gpointer block) {
  if (block == NULL) abort();
  return block;
}

gpointer g_malloc(gsize size) { return size == 0 ? NULL : checked(malloc(size)); }
gpointer g_malloc0(gsize size) { return g_malloc0_n(1, size); }
gpointer g_malloc0_n(gsize count, gsize size) { return count && size ? checked(calloc(count, size)) : NULL; }
gpointer g_malloc_n(gsize count, gsize size) { return g_malloc0_n(count, size); }
gpointer g_realloc(gpointer block, gsize size) { return checked(realloc(block, MAX(size, 1))); }
gpointer g_realloc_n(gpointer block, gsize count, gsize size) {
  gsize total = 0;
  return __builtin_mul_overflow(count, size, &total) ? checked(NULL) : g_realloc(block, total);
}
void g_free(gpointer block) { free(block); }

gpointer g_slice_alloc(gsize size) { return g_malloc(size); }
gpointer g_slice_alloc0(gsize size) { return g_malloc0(size); }
void g_slice_free1(gsize size, gpointer block) { free(block); }

void g_mutex_lock(GMutex* mutex) {}
void g_mutex_unlock(GMutex* mutex) {}

void g_log(const gchar* domain, GLogLevelFlags level, const gchar* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  if (level & G_LOG_LEVEL_ERROR) abort();
}
