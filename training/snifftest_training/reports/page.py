"""Fills a template and writes it, with its styles and scripts, as one file."""

import hashlib
from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from snifftest.atomic import atomic
from snifftest.model_folder import SHIPPED

TEMPLATES = Path(__file__).parent / "templates"


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def decimal(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.1f} min"


def file_names(option: object) -> str:
    """Reports get passed around, so they name no folders."""
    values = option if isinstance(option, list) else [option]
    return ", ".join("shipped" if each == str(SHIPPED.resolve()) else Path(str(each)).name for each in values)


def write_page(path: Path, template: str, **values: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": percent,
        "decimal": decimal,
        "duration": duration,
        "file_names": file_names,
        "thousands": "{:,}".format,
    }
    scripts = [get_plotlyjs(), *(script.read_text("utf-8") for script in sorted(TEMPLATES.glob("*.js")))]
    # The page's policy runs these scripts and no others, whatever a dataset holds.
    digests = [b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts]
    html = environment.get_template(template).render(scripts=scripts, digests=digests, **values)
    with atomic(path) as stream:
        stream.write(html.encode(errors="replace"))
