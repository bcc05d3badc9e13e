"""The `normapp` command as `python -m normapp`."""

from normapp.cli import main

main()
