hearsay_module(senses USES model space)
