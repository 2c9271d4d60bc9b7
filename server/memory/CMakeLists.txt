hearsay_module(memory USES model space)
