hearsay_module(training USES sim)
