"""The channel layer, broker and worker of a site that runs without Redis."""
