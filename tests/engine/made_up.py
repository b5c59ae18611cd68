"""A made-up opponent, whose choice of a card can be worked out by hand."""

from dataclasses import replace

import numpy as np

from cribnote.engine.card_policy import SCALE


def pegging_eagerly(tables, eagerness):
    """Return tables in whose models each point makes a card e to this power times as likely."""

    def eager(model):
        layers = [np.zeros_like(layer) for layer in model.card_layers]
        layers[-1][-1, 0] = 2 * eagerness / SCALE  # the bias of the output that weighs half the points
        return replace(model, card_layers=layers, leanings=np.zeros_like(model.leanings))

    return replace(tables, model=eager(tables.model), close_model=eager(tables.close_model))
