hearsay_module(space USES core)
