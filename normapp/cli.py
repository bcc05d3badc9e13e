"""The console script: finds the command, and turns a user's mistake into one line."""

import argparse
import difflib
import importlib
import os
import signal
import sys

from annotation.errors import USER_ERRORS, Refusal
from annotation.garbage import collect_rarely
from normapp import __version__
from normapp.django_errors import django_errors_as_refusals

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
    "upgrade": "On a server: back up and migrate the database",
    "web": "On a server: run the web server alone",
    "worker": "On a server: run one worker",
    "scheduler": "On a server: run the scheduler alone",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "normapp.settings")
    name, *arguments = sys.argv[1:] or ["--help"]
    # `kill` and a closed terminal clean up as Ctrl+C does, unless `nohup` has said otherwise.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    # The web server keeps its collections short instead.
    if name != "web":
        collect_rarely()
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
    if name in ("-h", "--help", "help"):
        print("usage: normapp COMMAND [--help]\n")
        for command, summary in (STANDALONE | WITH_DATABASE).items():
            print(f"  {command:<11}{summary}")
    elif name == "--version":
        print(__version__)
    elif name in STANDALONE:
        module = importlib.import_module(f"normapp.commands.{name}")
        parser = argparse.ArgumentParser(prog=f"normapp {name}", description=module.HELP)
        module.add_arguments(parser)
        module.run(parser.parse_args(arguments))
    else:
        with django_errors_as_refusals():
            _run_with_django(name, arguments)


def _run_with_django(name: str, arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    django.setup()
    if name not in get_commands():
        close = difflib.get_close_matches(name, STANDALONE | WITH_DATABASE, n=1)
        hint = f"Did you mean `{close[0]}`?" if close else "`normapp --help` lists them."
        raise Refusal(f"There is no such command. {hint}")
    execute_from_command_line(["normapp", name, *arguments])
