"""What can be done with a steering, or a sum of them, as vectors."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Self

from numpy.typing import ArrayLike

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions import inspection
from fairstress_interp.interventions.vectors import LayerVectors, of_probe
from fairstress_interp.items.collection import Items, as_list
from fairstress_interp.items.texts import Text, Texts
from fairstress_interp.probing.result import Probe
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.run import Run


class Algebra:
    """What `Steering` shares with a sum of steerings. Arithmetic changes `vectors`, and leaves `strength` alone."""

    __array_ufunc__ = None  # so that a NumPy number times an edit is an edit

    @property
    def vectors(self) -> LayerVectors:
        """A dict of the vector for each layer, before it is multiplied by `strength`. It carries their `origin`."""
        raise NotImplementedError

    def _with(self, vectors: LayerVectors) -> Self:
        """The same edit with other vectors."""
        raise NotImplementedError

    def edits(self, model: Model) -> Sequence[Edit]:
        """The changes to activations, as the engine takes them.

        Parameters
        ----------
        model
            A loaded model.
        """
        raise NotImplementedError

    def __mul__(self, factor: float) -> Self:
        if not isinstance(factor, Real):
            return NotImplemented
        return self._with(self.vectors.scaled(float(factor)))

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Self:
        return self * (1 / divisor)

    def __neg__(self) -> Self:
        return self * -1

    def at(self, layers: int | Iterable[int]) -> Self:
        """The same steering at only some of its layers.

        Parameters
        ----------
        layers
            One or more of those that it has.
        """
        return self._with(self.vectors.at(as_list(layers)))

    def normalized(self) -> Self:
        """With a vector of length 1 at each layer."""
        vectors = self.vectors
        return self._with(vectors.like({layer: vectors.unit(layer) for layer in vectors}))

    def without(self, *others: "Algebra | Probe | ArrayLike") -> Self:
        """With all that lies along some other directions projected out, layer by layer.

        Parameters
        ----------
        *others
            Steering or probes, which count at the layers that they have, or bare vectors, which count at every layer.
        """
        mine = self.vectors
        return self._with(mine.without([_comparable(other, mine) for other in others]))

    def cosines(self, other: "Algebra | Probe | ArrayLike | None" = None) -> inspection.Cosines:
        """The cosine between each of these vectors and each of another's.

        Parameters
        ----------
        other
            Steering, a probe or a bare vector. By default this one's own layers are compared.
        """
        mine = self.vectors
        if other is None:
            return inspection.cosines(mine, mine.items(), own=True)
        theirs = _comparable(other, mine)
        if isinstance(other, Algebra | Probe | Mapping):
            return inspection.cosines(mine, theirs.items())
        return inspection.cosines(mine, [(None, theirs[min(theirs)])])  # a bare vector has no layer

    def projections(
        self, model: ModelSource, prompts: Text | Texts | Items | Run, layer: int | None = None, *, chat: bool = False
    ) -> inspection.Projections:
        """Some prompts' tokens, coloured by how far their activations lie along what this edit adds.

        Parameters
        ----------
        model
            The model, or anything that `load_model` takes.
        prompts
            One or more texts or chats, as `run` takes them, or a few items. Or a run that stored tokens, such as its
            replies'.
        layer
            Which of the edit's layers, if it has several.
        chat
            Put each text in the model's chat template, as a user's message.
        """
        model = local(model)
        return inspection.projections(model, self._edit_at(model, layer), prompts, chat=chat)

    def vocabulary(self, model: ModelSource, layer: int | None = None, *, n: int = 10) -> inspection.Vocabulary:
        """The tokens that this edit promotes and suppresses most, if it is read straight through the model's head.

        Parameters
        ----------
        model
            The model, or anything that `load_model` takes.
        layer
            Which of the edit's layers, if it has several.
        n
            How many of each.
        """
        model = local(model)
        return inspection.vocabulary(model, self._edit_at(model, layer), n)

    def _edit_at(self, model: Model, layer: int | None) -> Edit:
        layers = list(self.vectors) if layer is None else [layer]
        if len(layers) > 1:
            raise FairStressError(f"This edit has several layers. Choose one of {layers} with layer=.")
        (edit,) = self.at(layers).edits(model)
        return edit


def _comparable(other: Algebra | Probe | ArrayLike, mine: LayerVectors) -> LayerVectors:
    """`other` as vectors that lie in the same space as `mine`."""
    if isinstance(other, Algebra):
        theirs = other.vectors
    elif isinstance(other, Probe):
        theirs = of_probe(other, other.layers)
    elif isinstance(other, LayerVectors):
        theirs = other
    else:
        theirs = LayerVectors(other if isinstance(other, Mapping) else dict.fromkeys(mine, other), mine.site)
    # An MLP writes to the residual stream, so those two sites share a space.
    if (theirs.site == "heads") != (mine.site == "heads"):
        raise FairStressError(f"A direction at the site {theirs.site!r} cannot be set against one at {mine.site!r}.")
    if theirs.width != mine.width:
        raise FairStressError(f"These vectors differ in width: {mine.width} and {theirs.width}.")
    return theirs
