import json
import os
import subprocess
import sys

LEVDES = [sys.executable, "-m", "levdes"]


def levdes(*words, env=None, timeout=300, **options):
    done = subprocess.run(
        [*LEVDES, *map(str, words)],
        capture_output=True,
        text=True,
        timeout=timeout,
        env={**os.environ, **(env or {})},
        **options,
    )
    assert "Traceback" not in done.stderr
    return done


def answer(*words, **options):
    done = levdes(*words, "--format", "json", **options)
    return done.returncode, json.loads(done.stdout)
