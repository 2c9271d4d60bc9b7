hearsay_module(perception USES model space)
