"""One module a suite. The first line of its docstring describes it to users. It has:

- `SETS`: the names of its sets, the default first.
- `run(request)`: yields a `Row` for the product, then one for each system that `request.wants`.

And it may have:

- `QUICK`: the sets that `python -m eval` runs when no suite is named, each with its limit or None.
- `OPEN_SETS = True`, if `run` takes other names too.
- `SYSTEMS`: for each set, the names of its baselines and variants.
- `DATA`: for each set that is not named after them, the folders of the public sets that it reads.
- `NEEDS`: the optional modules without which it cannot run, such as `("torch",)`. Import them inside `run`.
- `TAKES`: which of `OWN_FILES` it can score. With a labelled file, the set is `OWN`.
- `PUBLISHED`: for each set, a list of `Published`.
- `PLOTTED`: the metrics to draw; by default, the first three.
- `note(request, rows)`: a verdict or remark on the finished run.
"""
