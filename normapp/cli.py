"""The console script: finds the command, and turns a user's mistake into one line."""

import argparse
import importlib
import os
import sys

from annotation.errors import USER_ERRORS

# These live in normapp.commands and start without Django, so that they answer at once.
STANDALONE = {
    "serve": "Run the web server, the workers and the scheduler",
    "convert": "Convert a file to another format",
    "fit": "Train a model folder from files",
    "normalize": "Normalize a file with a model folder",
    "score": "Score predictions against gold",
}
WITH_DATABASE = {
    "import": "Import files into a corpus",
    "export": "Export a corpus's gold",
    "train": "Retrain and evaluate a corpus's model",
    "backup": "Save the database and every file to one archive",
    "restore": "Fill an empty data folder from a backup",
    "check": "Verify the settings, and the stored state against its history",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "normapp.settings")
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        _dispatch(name, arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader (`head`, say) has had enough; Python would complain again while exiting.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"normapp {name}: {place}{error.strerror or error}")
    except USER_ERRORS as error:
        sys.exit(f"normapp {name}: {error}")


def _dispatch(name: str, arguments: list[str]) -> None:
    if name in ("-h", "--help"):
        print("usage: normapp COMMAND [--help]\n")
        for command, summary in (STANDALONE | WITH_DATABASE).items():
            print(f"  {command:<11}{summary}")
    elif name in STANDALONE:
        module = importlib.import_module(f"normapp.commands.{name}")
        parser = argparse.ArgumentParser(prog=f"normapp {name}", description=module.HELP)
        module.add_arguments(parser)
        module.run(parser.parse_args(arguments))
    else:
        from django.core.management import execute_from_command_line
        from django.db import OperationalError

        try:
            execute_from_command_line(["normapp", name, *arguments])
        except OperationalError as error:
            sys.exit(f"normapp {name}: the database cannot be used: {str(error).splitlines()[0]}")
