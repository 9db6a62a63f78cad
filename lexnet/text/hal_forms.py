"""Tokens as the HAL model counts them (Shaoul and Westbury, 2006)."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexnet.text.vocabulary import DEBRIS, flags, has_letter, matching


def hal_forms(forms: pa.Array) -> pa.ListArray:
    """Return the HAL word forms in each normalized form.

    A hyphen is a space. Numbers, punctuation, addresses and markup vanish, and so does the dot
    of "dr.", though not those of "u.s.".

    >>> hal_forms(pa.array(["well-known", "'s", "it's", "1,000", "19th-century", "?"])).to_pylist()
    [['well', 'known'], ["'s"], ["it's"], [], ['19th', 'century'], []]
    """
    if isinstance(forms, pa.ChunkedArray):
        forms = forms.combine_chunks()
    # Most forms are plain letters, and so one word each.
    is_plain = flags(pc.ascii_is_alpha(forms))
    others = _split(forms.filter(~is_plain))
    sizes = np.ones(len(forms), np.int32)
    sizes[~is_plain] = np.diff(others.offsets)
    places = np.repeat(np.where(is_plain, np.arange(len(forms)), -1), sizes)
    places[places < 0] = len(forms) + np.arange(len(others.values))
    words = pa.concat_arrays([forms, others.values]).take(places)
    return pa.ListArray.from_arrays(np.insert(np.cumsum(sizes, dtype=np.int32), 0, 0), words)


def _split(forms: pa.Array) -> pa.ListArray:
    dotted = pc.ends_with(forms, ".")
    undotted = pc.replace_substring_regex(forms.filter(dotted), r"^([^.]+)\.$", r"\1")
    undotted = pc.replace_with_mask(forms, dotted, undotted)
    split = pc.split_pattern(pc.replace_substring(undotted, " ", "-"), "-")
    parts, owners = split.flatten(), pc.list_parent_indices(split).to_numpy()
    debris = matching(forms, DEBRIS)
    kept = has_letter(parts) & ~debris[owners]
    offsets = np.insert(np.cumsum(np.bincount(owners[kept], minlength=len(forms))), 0, 0)
    return pa.ListArray.from_arrays(offsets.astype(np.int32), parts.filter(kept))
