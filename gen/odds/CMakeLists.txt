muster_module(odds USES lang host)
# ASan cannot unwind more than 64 MB of stack, which the deepest allowed calls exceed with its guards around them.
target_compile_options(muster_odds PRIVATE $<$<AND:$<CONFIG:Sanitize>,$<CXX_COMPILER_ID:GNU>>:--param=asan-stack=0>)
