from levdes.core.limits import Stopwatch
from levdes.engine.dependencies.batches import in_this_process

HERE = in_this_process(Stopwatch())
