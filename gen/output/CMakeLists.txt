muster_module(output USES art PACKAGES cairo cairo-ft freetype2 libqpdf)
