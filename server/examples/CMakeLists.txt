hearsay_module(examples USES core)
# Each folder here but starter/, which `hearsay new` writes, is an example. Its root file is NAME/NAME.yaml.
hearsay_embed(hearsay_examples FUNCTION example_files FOLDER . EXCEPT "^[^/]*$|^starter/")
hearsay_embed(hearsay_examples FUNCTION starter_files FOLDER starter)
