"""Training a network. Needs the `train` extra. It uses a GPU if there is one, and needs none."""

import json
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from transformers import AutoModel, AutoTokenizer

from kgbuild.core.model import Entity
from kgbuild.core.report import Progress
from kgbuild.extract.mentions.recognizers.augmentation import Augmenter, TaggedPage
from kgbuild.extract.mentions.recognizers.networks import Network
from kgbuild.extract.mentions.recognizers.neural import WINDOW
from kgbuild.extract.mentions.recognizers.pieces import Pieces, words_of
from kgbuild.extract.mentions.recognizers.tagging import TAGS, encode, tokenize

BATCH, RATE, BILSTM_RATE = 16, 3e-4, 2e-3
_IGNORED = -100
_SHORT_WINDOWS = 0.05
_AVERAGED_FROM = 0.5


def fit(
    pages: Sequence[tuple[str, Sequence[Entity]]],
    base: str,
    epochs: int,
    progress: Progress,
    *,
    bilstm: bool,
    seed: int = 0,
) -> tuple[nn.Module, Pieces]:
    """The network returned has the mean of the weights at the ends of the later epochs."""
    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    tokenizer = json.loads(AutoTokenizer.from_pretrained(base).backend_tokenizer.to_str())
    pieces = Pieces(json.dumps(tokenizer | {"padding": None, "truncation": None}))
    network = Network(AutoModel.from_pretrained(base, attn_implementation="eager"), bilstm=bilstm).to(device).train()
    averaged = torch.optim.swa_utils.AveragedModel(network)
    rate = BILSTM_RATE if bilstm else RATE
    optimizer = torch.optim.AdamW([each for each in network.parameters() if each.requires_grad], rate, fused=True)
    tagged = [(words_of(text, tokens := tokenize(text)), encode(tokens, entities)) for text, entities in pages]
    vary, generator = Augmenter(tagged, seed), np.random.default_rng(seed)
    for epoch in range(epochs):
        batches = list(_batches(_stream(tagged, vary, pieces), generator))
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = rate * min(done / 0.05, 1.1 - done)
            inputs = (torch.from_numpy(each).to(device) for each in pieces.inputs(batch[:, :, :2]))
            with torch.autocast(device, torch.bfloat16, enabled=not bilstm):
                logits = network(*inputs)[:, 1:-1]
            wanted = torch.from_numpy(batch[:, :, 2]).to(device)
            nn.functional.cross_entropy(logits.float().flatten(0, 1), wanted.flatten()).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            progress("training", round(1000 * done), 1000)
        if epoch + 1 > _AVERAGED_FROM * epochs:
            averaged.update_parameters(network)
    return averaged.module.eval(), pieces


def _stream(pages: Sequence[TaggedPage], vary: Augmenter, pieces: Pieces) -> NDArray[np.int64]:
    """All pages end to end: piece, feature bits and tag. Only a word's first piece has a tag."""
    parts = []
    for page in vary.random.sample(pages, len(pages)):
        rows, firsts = pieces.encode(vary(page))
        tags = np.full(len(rows), _IGNORED)
        tags[firsts] = [TAGS.index(tag) for tag in page[1]]
        parts.append(np.column_stack([rows, tags]))
    return np.concatenate(parts)


def _batches(stream: NDArray[np.int64], generator: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    """Windows at random offsets, enough to cover the stream once. Some are short, as some texts are."""
    for _ in range(max(4, len(stream) // (BATCH * WINDOW))):
        size = min(len(stream), int(generator.integers(8, 48)) if generator.random() < _SHORT_WINDOWS else WINDOW)
        starts = generator.integers(0, len(stream) - size + 1, BATCH * WINDOW // max(size, 32))
        yield stream[starts[:, None] + np.arange(size)]
