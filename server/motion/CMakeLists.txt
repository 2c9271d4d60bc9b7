hearsay_module(motion USES world)
