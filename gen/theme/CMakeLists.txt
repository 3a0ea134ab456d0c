muster_module(theme USES input page host)
muster_share_tree(layouts)
