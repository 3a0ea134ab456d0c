muster_module(html USES doc output)
