"""The `multinom` command."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import click

from multinom_core import InputError
from multinom_ui.terminal import PlainStream


def main() -> None:
    """Run a subcommand, or else start the app with any options passed on to Streamlit."""
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        _start_app(arguments)
    sys.stdout, sys.stderr = PlainStream(sys.stdout), PlainStream(sys.stderr)
    try:
        commands(color=True)  # or click would drop a label's escape codes, and not show them
    except InputError as error:
        click.echo(str(error), err=True)
        sys.exit(2)


class _Subcommands(click.Group):
    """Imports only the subcommand that runs, so that none waits for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules([str(Path(__file__).with_name("commands"))])
        return [module.name for module in modules if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return getattr(import_module(f"multinom_ui.commands.{cmd_name}"), cmd_name)


@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
def commands() -> None:
    """Multinomial Lab. With no command, start the app.

    With --classroom, share it on this computer's networks, and print the address and its QR code.

    Streamlit's options pass through, as in: multinom --server.port 8600
    """


def _start_app(options: list[str]) -> None:
    from streamlit.web import cli

    from multinom_ui.server.assets import APP_FOLDER
    from multinom_ui.server.welcome import CLASSROOM

    if CLASSROOM in options:
        # Given the browser's address, Streamlit does not look up the public one.
        sharing = ["--server.address", "0.0.0.0", "--browser.serverAddress", "localhost"]
        options = [*sharing, *(each for each in options if each != CLASSROOM), "--", CLASSROOM]
    cli.main(["run", str(APP_FOLDER / "app.py"), *options], prog_name="streamlit")
