hearsay_module(rules USES core)
