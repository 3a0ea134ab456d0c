muster_module(art USES host page PACKAGES libpng libjpeg lcms2)
