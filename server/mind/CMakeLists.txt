hearsay_module(mind USES memory)
