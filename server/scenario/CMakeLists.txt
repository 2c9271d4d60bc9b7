hearsay_module(scenario USES sim)
