hearsay_module(steering USES model)
