"""The published recipes, each as a design and a way of splitting the data."""

from dataclasses import replace

from keras.layers import GRU
from keras.layers import LSTM as LSTM_LAYER

from snifftest_training.published import networks
from snifftest_training.published.cleaning import (
    BRACKETED,
    CONTRACTIONS,
    DIGITS,
    GIVEAWAYS,
    LINKS,
    MARKUP,
    PUNCTUATION,
    STEMS,
    STOP_WORDS,
    WORDS_WITH_DIGITS,
)
from snifftest_training.published.design import Design
from snifftest_training.published.sequence_recipe import SequenceRecipe

TOWERS = SequenceRecipe(
    Design(
        word_steps=(STOP_WORDS, PUNCTUATION),
        stop_words="none",
        vocabulary_size=2000,
        max_length=500,
        padded=True,
        network=networks.towers,
        embedding_size=3,
        units=32,
        batch_size=100,
        steps=9400,
        patience=1500,
    )
)

POOLED = SequenceRecipe(
    Design(
        word_steps=(STOP_WORDS, PUNCTUATION),
        vocabulary_size=2000,
        max_length=500,
        padded=True,
        network=networks.pooled,
        embedding_size=10,
        units=32,
        batch_size=100,
        steps=3600,
        patience=1000,
    )
)

BIGRU = SequenceRecipe(
    Design(
        joined=True,
        text_steps=(GIVEAWAYS,),
        word_steps=(STOP_WORDS, PUNCTUATION),
        stop_words="none",
        vocabulary_size=10_000,
        max_length=500,
        network=networks.bigru,
        embedding_size=32,
        units=32,
        batch_size=64,
        steps=2000,
        patience=400,
    ),
    no_repeated_titles=True,
)

_LSTM = Design(
    joined=True,
    text_steps=(LINKS, MARKUP, BRACKETED),
    word_steps=(PUNCTUATION, WORDS_WITH_DIGITS, STOP_WORDS, STEMS),
    vocabulary_size=10_000,
    hashed=True,
    max_length=5000,
    network=networks.lstm(both_ways=False),
    embedding_size=32,
    units=100,
    batch_size=64,
    steps=2000,
    patience=400,
)
LSTM = SequenceRecipe(_LSTM, test_share=1 / 3)
BILSTM = SequenceRecipe(replace(_LSTM, network=networks.lstm(both_ways=True)), test_share=1 / 3)

_GLOVE = Design(
    fields=("title",),
    joined=True,
    text_steps=CONTRACTIONS,
    word_steps=(PUNCTUATION, DIGITS, STOP_WORDS),
    vocabulary_size=10_000,
    max_length=500,
    network=networks.glove(LSTM_LAYER),
    units=128,
    batch_size=256,
    steps=1400,
    patience=400,
)
GLOVE_LSTM = SequenceRecipe(_GLOVE)
GLOVE_GRU = SequenceRecipe(replace(_GLOVE, network=networks.glove(GRU)))
