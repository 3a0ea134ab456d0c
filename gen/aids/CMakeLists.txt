muster_module(aids USES check doc art)
