muster_module(art USES page PACKAGES librsvg-2.0 gdk-pixbuf-2.0 cairo)
# The sanitizers reserve more memory than an SVG is allowed.
target_compile_definitions(muster_art PRIVATE $<$<CONFIG:Sanitize>:MUSTER_SANITIZED>)
