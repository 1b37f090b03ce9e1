"""Both papers by brute force, written from their definitions and sharing no code with kg."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product
from math import sqrt

import numpy as np
from scipy.special import ndtr, softmax


def string_kernel(u, v):
    def raw(a, b):
        return sum(
            0.5 ** (j - i + 1) * 0.5 ** (n - m + 1)
            for i, j in combinations(range(len(a)), 2)
            for m, n in combinations(range(len(b)), 2)
            if (a[i], a[j]) == (b[m], b[n])
        )

    return raw(u, v) and raw(u, v) / sqrt(raw(u, u) * raw(v, v))


class Senses:
    """occurrences: (word, context); candidates: {word: {synset: λ}}; ancestors: {synset: set}."""

    def __init__(self, occurrences, candidates, ancestors, context_width=1.0, sense_width=0.05):
        self.occurrences, self.candidates = occurrences, candidates
        self.pairs = [(x, w, s) for x, (w, _) in enumerate(occurrences) for s in candidates[w]]
        self.occurrence = np.array([x for x, _, _ in self.pairs])
        self.similarity = np.array([candidates[w][s] for _, w, s in self.pairs])
        self.kernel = _gaussian(
            [occurrences[x][1] for x, _, _ in self.pairs], context_width
        ) * _gaussian([ancestors[s] for _, _, s in self.pairs], sense_width)
        self.uniform = {(w, s): 1 / len(candidates[w]) for _, w, s in self.pairs}

    def weights(self, pi):
        return self.similarity * [pi[w, s] for _, w, s in self.pairs]

    def step(self, pi):
        scores = self.similarity * (self.kernel @ self.weights(pi))
        return self._mean(scores)

    def kde(self):
        return self.step(self.uniform), self.perplexity(self.uniform)

    def kde_em(self, tolerance, max_iterations):
        pi = self.uniform
        for _ in range(max_iterations):
            old, pi = pi, self.step(pi)
            if max(abs(pi[key] - old[key]) for key in pi) < tolerance:
                break
        answer = {(w, s): self.candidates[w][s] * p for (w, s), p in pi.items()}
        total = {w: sum(answer[w, s] for s in self.candidates[w]) for w, _ in answer}
        return {(w, s): p / total[w] for (w, s), p in answer.items()}, self.perplexity(pi)

    def knn(self, k):
        scores = []
        for word, context in self.occurrences:
            products = [len(context & other) for _, other in self.occurrences]
            kth = sorted(products, reverse=True)[:k][-1]
            near = [w for (w, _), p in zip(self.occurrences, products, strict=True) if p >= kth]
            scores += [sum(s in self.candidates[w] for w in near) for s in self.candidates[word]]
        return self._mean(np.array(scores, float))

    def perplexity(self, pi):
        terms = self.similarity[:, None] * self.kernel * self.weights(pi)
        words = sorted({w for _, w, _ in self.pairs})
        of_word = np.array([[w == word for _, w, _ in self.pairs] for word in words], float)
        shares = of_word @ terms @ of_word.T
        shares /= shares.sum(axis=1, keepdims=True)
        return {
            word: 2 ** -sum(p * np.log2(p) for p in row if p > 0)
            for word, row in zip(words, shares, strict=True)
        }

    def _mean(self, scores):
        posterior = scores / np.bincount(self.occurrence, scores)[self.occurrence]
        occurrences = Counter(word for word, _ in self.occurrences)
        mean = defaultdict(float)
        for (_, word, synset), p in zip(self.pairs, posterior, strict=True):
            mean[word, synset] += p / occurrences[word]
        return dict(mean)


def _gaussian(sets, multiple):
    distances = np.array([[len(a ^ b) for b in sets] for a in sets], float)
    variance = distances.var()
    return np.exp(-distances / (multiple * variance)) if variance else np.ones_like(distances)


def changes_meaning(meanings, bridge, *edges):
    return bool(meanings) and len({meanings[edge].get(bridge) for edge in edges} - {None}) > 1


def relations(mentions, seeds, min_support, classes=None, meanings=None):
    """The rules and the hypotheses, as sorted rows with exact scores.

    With `classes`, each term's list of them, a rule also has the classes of X and Y.
    `meanings` gives each mention and each seed the meaning of each of its terms.
    """
    mentions = {(a, pattern, b) for a, pattern, b in mentions if a != b}
    seeds = {(a, b) for a, b in seeds if a != b}
    generated = defaultdict(set)
    for (a, pattern, b), (left, right), slot in product(mentions, seeds, (1, 2)):
        x, y = (a, b) if slot == 1 else (b, a)
        if changes_meaning(meanings, y, (a, pattern, b), (left, right)):
            continue
        for both in product(classes[x], classes[y]) if classes else [()]:
            if left == y:
                generated[pattern, 1, slot, *both].add((x, right))
            if right == y:
                generated[pattern, 2, slot, *both].add((left, x))

    def same(rule):
        return sum(a == b for a, b in generated.get(rule, ()))

    support = {
        rule: len(pairs & seeds)
        for rule, pairs in generated.items()
        if len(pairs & seeds) >= min_support
        and same(rule) <= same((*rule[:2], 3 - rule[2], *rule[:2:-1]))
    }
    rules, scores = [], Counter()
    for rule, hits in support.items():
        precision, recall = (
            Fraction(hits, len(generated[rule])),
            Fraction(hits, max(support.values())),
        )
        score = 2 * precision * recall / (precision + recall)
        rules.append((*rule, hits, len(generated[rule]), score))
        scores.update({(a, b): score for a, b in generated[rule] - seeds if a != b})
    return (
        sorted(rules, key=lambda rule: (-rule[-1], rule)),
        sorted(((*pair, score) for pair, score in scores.items()), key=lambda h: (-h[-1], h)),
    )


def smoothed(mentions, seeds, rules, meanings=None):
    """Each pair's sum, over its bridges, of the best rule that takes that bridge."""
    best = defaultdict(float)
    for (a, pattern, b), (left, right), slot in product(mentions, seeds, (1, 2)):
        x, y = (a, b) if slot == 1 else (b, a)
        if changes_meaning(meanings, y, (a, pattern, b), (left, right)):
            continue
        for kind, bridge, pair in ((1, left, (x, right)), (2, right, (left, x))):
            if bridge == y and (pattern, kind, slot) in rules:
                best[pair, y] = max(best[pair, y], rules[pattern, kind, slot])
    scores = Counter()
    for (pair, _), score in best.items():
        if pair not in seeds and pair[0] != pair[1]:
            scores[pair] += score
    return scores


def bert_states(weights, ids, layers, heads):
    """Devlin et al.'s encoder, on one text."""

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": ids, "position": range(len(ids)), "token_type": 0}
    x = norm(
        sum(weights[f"embeddings.{k}_embeddings.weight"][v] for k, v in rows.items()), "embeddings"
    )
    for at in (f"encoder.layer.{number}." for number in range(layers)):
        parts = (
            np.hsplit(linear(x, f"{at}attention.self.{p}"), heads)
            for p in ("query", "key", "value")
        )
        heard = [
            softmax(q @ k.T / q.shape[1] ** 0.5, axis=1) @ v for q, k, v in zip(*parts, strict=True)
        ]
        x = norm(
            x + linear(np.hstack(heard), f"{at}attention.output.dense"), f"{at}attention.output"
        )
        inner = linear(x, f"{at}intermediate.dense")
        x = norm(x + linear(inner * ndtr(inner), f"{at}output.dense"), f"{at}output")
    return x
