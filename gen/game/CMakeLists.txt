muster_module(game USES input lang)
