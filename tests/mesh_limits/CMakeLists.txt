# These bake large levels, which takes minutes under sanitizers.
hearsay_tests(mesh_limits USES space LABEL slow)
