// The linker puts these in place of Emscripten's, which do nothing. An output folder relies on both.
#include <cerrno>
#include <csignal>

#include "system/web/imports.h"

// Only as LOCK_EX | LOCK_NB.
extern "C" int __wrap_flock(int descriptor, int /*operation*/) {
  if (muster_lock(descriptor)) return 0;
  errno = EWOULDBLOCK;
  return -1;
}

// The signals that end the program are held or released together, as SIGINT is.
extern "C" int __wrap_pthread_sigmask(int how, const sigset_t* signals, sigset_t* before) {
  static bool held = false;
  const bool names_it = signals != nullptr && sigismember(signals, SIGINT) == 1;
  if (before != nullptr) sigemptyset(before);
  if (before != nullptr && held) sigaddset(before, SIGINT);
  if (signals == nullptr) return 0;
  held = how == SIG_SETMASK ? names_it : how == SIG_BLOCK ? held || names_it : held && !names_it;
  muster_hold_signals(held);
  return 0;
}
