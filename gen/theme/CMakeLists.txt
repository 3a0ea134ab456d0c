muster_module(theme USES input page)
muster_share_tree(layouts)
