"""The use cases, each written once for every front end.

A use case is a request, a result, and functions that take a `Workspace` first. Those run in a
worker: `worker.call(function, WORKSPACE, request)`. Front ends import these modules as they start,
so the engine is imported only inside the functions that a worker runs.
"""
