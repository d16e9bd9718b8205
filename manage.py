#!/usr/bin/env python
"""The `tablee` command, from a checkout."""

from config.cli import main

if __name__ == "__main__":
    main()
