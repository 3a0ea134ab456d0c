muster_module(art USES host page PACKAGES gdk-pixbuf-2.0)
