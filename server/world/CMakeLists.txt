hearsay_module(world USES model space)
