"""One module a suite. Each has `SETS`, default first, and `run(request)`, which yields rows."""
