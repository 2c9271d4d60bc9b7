hearsay_module(actions USES world)
