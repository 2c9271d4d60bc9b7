hearsay_module(store USES scenario LIBRARIES hearsay_save_proto)
