"""The small transformer. Its feed-forward layers are convolutions, which also tell it the order of the pieces."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.extract.mentions.recognizers.pieces import FEATURES
from kgbuild.extract.mentions.recognizers.tagging import TAGS

WIDTH, HEADS = 192, 3
LAYERS = (1, 2, 1, 0, 4, 2, 0, 1)
"""The reach of each convolution, or 0 for attention."""
_DROPOUT = 0.1


class Student(nn.Module):
    def __init__(self, pretrained: Tensor) -> None:
        super().__init__()
        self.words: nn.Module = _Words(pretrained)
        self.features = nn.Linear(FEATURES, WIDTH, bias=False)
        nn.init.normal_(self.features.weight, std=0.3)
        self.layers = nn.ModuleList(_Convolution(reach) if reach else _Attention() for reach in LAYERS)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in LAYERS)
        self.tags = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(TAGS)))

    def forward(self, ids: Tensor, features: Tensor) -> Tensor:
        vectors = functional.dropout(self.words(ids) + self.features(features), _DROPOUT, self.training)
        for norm, layer in zip(self.norms, self.layers, strict=True):
            vectors = vectors + layer(norm(vectors))
        return self.tags(vectors)

    def folded(self) -> "Student":
        """With a plain table in place of the network that gives each piece its vector."""
        with torch.no_grad():
            self.words = nn.Embedding.from_pretrained(self.words(torch.arange(len(self.words.pretrained))))
        return self


class _Words(nn.Module):
    """A function of the pretrained embeddings, so that a piece that no lesson holds is read as its like are."""

    def __init__(self, pretrained: Tensor) -> None:
        super().__init__()
        self.register_buffer("pretrained", (pretrained - pretrained.mean(0)) / pretrained.std())
        width = pretrained.shape[1]
        self.direct = nn.Linear(width, WIDTH)
        self.deep = nn.Sequential(nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, WIDTH))

    def forward(self, ids: Tensor) -> Tensor:
        distinct, places = ids.unique(return_inverse=True)
        vectors = self.pretrained[distinct]
        return functional.embedding(places, self.direct(vectors) + self.deep(vectors))


class _Convolution(nn.Module):
    """Over three pieces. It is written as a product of matrices, which onnxruntime runs in int8."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach, self.linear = reach, nn.Linear(3 * WIDTH, WIDTH)

    def forward(self, vectors: Tensor) -> Tensor:
        padded, span = functional.pad(vectors, (0, 0, self.reach, self.reach)), 2 * self.reach
        return self.linear(torch.cat([padded[:, :-span], vectors, padded[:, span:]], dim=2)).relu()


class _Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)

    def forward(self, vectors: Tensor) -> Tensor:
        batch, pieces, _ = vectors.shape
        heads = self.before(vectors).view(batch, pieces, 3 * HEADS, WIDTH // HEADS).transpose(1, 2)
        queries, keys, values = heads.split(HEADS, dim=1)  # torch's fused attention trains slowly on a processor
        attended = (queries * (HEADS / WIDTH) ** 0.5 @ keys.transpose(2, 3)).softmax(3) @ values
        return self.after(attended.transpose(1, 2).reshape(batch, pieces, WIDTH))
