#!/usr/bin/env python
"""The `normapp` command, for use inside a checkout."""

from normapp.cli import main

if __name__ == "__main__":
    main()
