import click

from adjudicator.services.access.links import issue_owner_link, revoke_other_owners
from adjudicator.services.access.tokens import token_url
from adjudicator.store import Store
from adjudicator.store.codec import OWNER, Stamp


@click.command("token")
@click.option("--name", default=OWNER, show_default=True, help="The author of all that is written with it.")
@click.option(
    "--url",
    envvar="AFTERACTION_URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="The server's address, for the link.",
)
@click.option("--revoke-others", is_flag=True, help="Revoke every other owner's token.")
def command(name: str, url: str, revoke_others: bool) -> None:
    """Print a new owner's token, and on the next line its link."""
    with Store() as store:
        issued = issue_owner_link(store, "Printed by afteraction token", name)
        if revoke_others:
            revoke_other_owners(store, issued.link, Stamp())
    click.echo(issued.token)
    click.echo(token_url(url, issued.token))
