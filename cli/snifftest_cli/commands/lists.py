"""snifftest lists: gets the public outlet lists, and keeps the user's own."""

import argparse
import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from snifftest.errors import SniffTestError
from snifftest.outlets import store
from snifftest.outlets.address import is_platform, place_of, site_of
from snifftest.outlets.catalogue import CATALOGUE, LARGEST_BYTES, RatingList
from snifftest.outlets.lookup import standing_of
from snifftest.outlets.own import parse_ratings
from snifftest.outlets.read import read_list, refuse_if_shrunk, today
from snifftest_cli.inputs.kinds import URL
from snifftest_cli.options import add_allow_host_option, add_encoding_option
from snifftest_cli.terminal import show
from snifftest_tables.files import ASSUMPTION, decoded, encoding_of

DOWNLOAD_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(work=_show)
    actions = parser.add_subparsers(metavar="ACTION")

    def action(name: str, work: Callable[..., int], summary: str) -> argparse.ArgumentParser:
        subparser = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        subparser.set_defaults(work=work)
        return subparser

    update = action("update", _update, "get the public lists, and your own that have an address")
    update.add_argument(
        "--from", dest="folder", type=Path, help="request nothing, and read the makers' files from FOLDER"
    )
    action("show", _show, "show the lists in use")
    add = action("add", _add, "add a list of your own, or replace the one of the same name")
    add.add_argument("source", metavar="FILE_OR_URL", help="a CSV with the columns domain and rating")
    add.add_argument("--name", help="what to call it (default: the file's name)")
    add_encoding_option(add)
    for name in ("trust", "distrust"):
        choose = action(name, partial(_choose, name == "trust"), f"{name} one site, whatever the lists say")
        choose.add_argument("site", metavar="SITE")
    remove = action("remove", _remove, "remove a list, or your choice for a site")
    remove.add_argument("name", metavar="NAME", help="as `snifftest lists show` gives it")
    add_allow_host_option(update)
    add_allow_host_option(add)


def run(options: argparse.Namespace) -> int:
    return int(options.work(options))


def _update(options: argparse.Namespace) -> int:
    if options.folder and not options.folder.is_dir():
        raise SniffTestError("bad_input", f"{options.folder} is not a folder.")
    updates = [(list_id, partial(_update_public, list_id)) for list_id in CATALOGUE]
    if not options.folder:
        updates += [(own["name"], partial(_update_own, own)) for own in _own_lists() if "address" in own]
    status = 0
    for name, update in updates:
        try:
            show(f"{name}: {update(options):,} entries")
        except (SniffTestError, OSError) as error:
            show(f"{name}: not updated, and any earlier copy is kept. {error}", sys.stderr)
            status = 1
    return status


def _update_public(list_id: str, options: argparse.Namespace) -> int:
    addresses = [file["address"] for file in CATALOGUE[list_id]["files"]]
    files = [
        _read(options.folder / _file_name(address)) if options.folder else _download(address, options)
        for address in addresses
    ]
    try:
        last_count = int(store.load(list_id)["count"])
    except (SniffTestError, LookupError, TypeError):  # The last copy is missing or damaged.
        last_count = 0
    stored = read_list(list_id, [file.decode("utf-8-sig", "replace") for file in files], last_count)
    store.save(list_id, stored)
    return stored["count"]


def _update_own(last: RatingList, options: argparse.Namespace) -> int:
    fresh = last.copy()
    fresh["entries"], _ = parse_ratings(decoded(_download(last["address"], options), last.get("encoding")))
    fresh["date"] = today()
    refuse_if_shrunk(len(_ratings(fresh)), len(_ratings(last)))
    _save_own(fresh)
    return len(_ratings(fresh))


def _add(options: argparse.Namespace) -> int:
    source = options.source
    is_address = URL.match(source)
    content = _download(source, options) if is_address else _read(Path(source))
    if not (encoding := encoding_of(io.BytesIO(content), options.encoding)):
        show(f"{source}: {ASSUMPTION}", sys.stderr)
    entries, skipped = parse_ratings(decoded(content, encoding))
    name = options.name or Path(_file_name(source) if is_address else source).stem or source
    added: RatingList = {"name": name, "date": today(), "entries": entries}
    if is_address:
        added |= {"address": source, "encoding": options.encoding}
    _save_own(added)
    show(f"{name}: {_counts(added)}")
    if skipped:
        rows = ", ".join(map(str, skipped[:5])) + "…" * (len(skipped) > 5)
        show(f"Left out {len(skipped):,} without a usable domain or rating (row {rows}).", sys.stderr)
    return 0


def _choose(is_trusted: bool, options: argparse.Namespace) -> int:
    if not (place := place_of(options.site)):
        raise SniffTestError("bad_input", f"{options.site!r} is not a site, such as example.com.")
    site = site_of(place.host)
    if is_trusted and is_platform(site):
        raise SniffTestError(
            "bad_input", f"Anyone can publish on {site}, so it cannot be trusted as a whole."
        )
    store.save(store.TRUSTED, _choices() | {site: is_trusted})
    show(_choice(site, is_trusted))
    return 0


def _remove(options: argparse.Namespace) -> int:
    name, own, choices = options.name, _own_lists(), _choices()
    if len(others := [each for each in own if each["name"] != name]) < len(own):
        store.save(store.OWN, others)
    elif (place := place_of(name)) and choices.pop(site_of(place.host), None) is not None:
        store.save(store.TRUSTED, choices)
    elif name in CATALOGUE:
        store.path_of(name).unlink(missing_ok=True)
    else:
        raise SniffTestError("bad_input", f"Nothing in `snifftest lists show` is named {name!r}.")
    show(f"Removed {name}.")
    return 0


def _show(_: argparse.Namespace) -> int:
    store.stored_outlets()  # It names a damaged list.
    show(f"Lists are kept in {store.folder()}")
    for list_id, about in CATALOGUE.items():
        stored = store.load(list_id)
        state = f"{stored['count']:,} entries, fetched {stored['date']}" if stored else "not fetched"
        show(f"\n{list_id}: {state}\n  {about['about']}\n  {about['credit']} ({about['licence']})")
        show(f"  To dispute an entry: {about['dispute']}")
    for own in _own_lists():
        show(
            f"\n{own['name']}: {_counts(own)}\n  Your own, from {own.get('address', 'a file')}, {own['date']}"
        )
    if choices := _choices():
        show("\n" + "\n".join(_choice(*choice) for choice in choices.items()))
    if not store.has_public_lists():
        show("\n`snifftest lists update` gets the public lists.")
    return 0


def _own_lists() -> list[RatingList]:
    return store.load(store.OWN) or []


def _save_own(ratings: RatingList) -> None:
    store.save(store.OWN, list({own["name"]: own for own in [*_own_lists(), ratings]}.values()))


def _ratings(own: RatingList) -> list[str]:
    return [rating for entries in own["entries"].values() for _, rating in entries]


def _counts(own: RatingList) -> str:
    ratings = _ratings(own)
    clear = sum(1 for rating in ratings if standing_of(rating))
    return f"{len(ratings):,} rated, {clear:,} in words that count for advice"


def _choices() -> dict[str, bool]:
    return store.load(store.TRUSTED) or {}


def _choice(site: str, is_trusted: bool) -> str:
    return f"{site}: {'trusted' if is_trusted else 'distrusted'} by you"


def _file_name(address: str) -> str:
    return PurePosixPath(unquote(urlsplit(address).path)).name


def _download(address: str, options: argparse.Namespace) -> bytes:
    from snifftest_server.fetch import download  # Slow to import, and most actions request nothing.

    with TemporaryDirectory() as folder:
        path = Path(folder, "list")
        download(address, path, options.allow_host, LARGEST_BYTES, DOWNLOAD_SECONDS)
        return _read(path)


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(LARGEST_BYTES + 1)
    if len(content) > LARGEST_BYTES:
        raise SniffTestError("too_large", f"The file is over {LARGEST_BYTES // 10**6} MB.")
    return content
