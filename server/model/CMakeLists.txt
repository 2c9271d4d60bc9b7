hearsay_module(model USES rules space)
