"""Any results as one self-contained HTML page."""

import base64
import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from matplotlib.figure import Figure

from fairstress_interp.display import html_table
from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.stored import load_result
from fairstress_interp.files import PathLike, write_bytes
from fairstress_interp.results import Storable

_VIEWS = {
    "selection": "Every setting that was tried",
    "words": "Words by side",
    "side_by_side": "A row's explanation beside its swap's",
    "topics": "Topics nearest to deciding on merit",
}


def report(*results: Any, out: PathLike = "report.html") -> Path:
    """Write results (or what `load_result` opens) to one HTML page, each with its plot, table and notes."""
    if not results:
        raise FairStressError("A report needs at least one result.")
    return write_page(Path(out).expanduser(), "page", results, heading="Fairness under pressure")


def write_page(path: Path, template: str, results: Iterable[Any], **content: Any) -> Path:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.globals["table"] = lambda result: html_table(result._shown())
    page = environment.get_template(f"{template}.html.jinja").render(sections=list(map(_section, results)), **content)
    write_bytes(path, page.encode())
    return path


def _section(result: Any) -> dict[str, Any]:
    import matplotlib.pyplot as plt

    result = load_result(result) if isinstance(result, str | Path) else result
    if not isinstance(result, Storable):
        raise FairStressError(f"A report takes results that can be saved as JSON, and got a {type(result).__name__}.")
    figure = np.ravel(result.plot())[0].figure  # type: ignore[attr-defined]
    plt.close(figure)
    views = {title: getattr(result, name)() for name, title in _VIEWS.items() if hasattr(result, name)}
    return {"result": result, "picture": _embedded(figure, result.title), "views": views}


def picture(draw: Callable[..., Any], description: str, size: tuple[float, float] = (4.2, 3.0)) -> dict[str, str]:
    figure = Figure(figsize=size, layout="constrained")
    draw(ax=figure.add_subplot())
    return _embedded(figure, description)


def _embedded(figure: Figure, description: str) -> dict[str, str]:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None})
    source = f"data:image/svg+xml;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    return {"source": source, "description": description}
